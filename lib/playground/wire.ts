import type { Reply } from './loopback.ts';

export type Json = Record<string, unknown>;

/** One request to a stand-in for AWS or Slack. */
export interface Call {
  service: 'dynamodb' | 'sqs' | 'secretsmanager' | 'slack';
  /** `Query`, `chat.update`; for Slack also `response_url`, `download` and `upload`. */
  action: string;
  /** `outside` is anything but the two functions: a test, the seeding, an operator's command. */
  caller: 'ingress' | 'worker' | 'outside';
  /** Which of the function's concurrent instances called. */
  instance?: string;
  /** Shared by everything that one say, click or tick caused. */
  trace?: number;
  index?: string;
  input: Json;
  /** What DynamoDB would bill, with index writes and the doubling of transactions. */
  readUnits?: number;
  writeUnits?: number;
  /** The error that the caller was given, if any. */
  error?: string;
}

/** Stands between a caller and a service. The effect happens in `proceed`, which it may delay, skip or outlast. */
export type Hook = (call: Call, proceed: () => Promise<Reply>) => Reply | Promise<Reply>;

export type Caller = Pick<Call, 'caller' | 'instance' | 'trace'>;

export interface Wire {
  /** In order of arrival. Empty it with `calls.length = 0`. */
  calls: Call[];
  isRecording: boolean;
  /** Who holds each access key or Slack path. A killed instance has no entry, and its calls are refused. */
  callers: Map<string, { caller: Caller; life?: AbortSignal }>;
  /** Returns the function that removes the hook. The first one added is outermost. */
  intercept(hook: Hook): () => void;
  carry(call: Call, effect: () => Promise<Reply>): Promise<Reply>;
}

export const OUTSIDE = 'outside';

export function openWire(isRecording = false): Wire {
  const hooks = new Set<Hook>();
  const wire: Wire = {
    calls: [],
    isRecording,
    callers: new Map([[OUTSIDE, { caller: { caller: 'outside' } }]]),
    intercept(hook) {
      hooks.add(hook);
      return () => void hooks.delete(hook);
    },
    async carry(call, effect) {
      if (wire.isRecording) wire.calls.push(call);
      const chain = [...hooks];
      const from = async (at: number): Promise<Reply> => chain[at]?.(call, () => from(at + 1)) ?? effect();
      const reply = await from(0);
      call.error = errorOf(reply);
      return reply;
    },
  };
  return wire;
}

function errorOf(reply: Reply): string | undefined {
  if (reply === 'drop') return 'dropped';
  const { __type, error } = (reply.body ?? {}) as { __type?: string; error?: string };
  return __type?.split('#').at(-1) ?? error ?? (reply.status >= 400 ? `http_${reply.status}` : undefined);
}

export function awsError(name: string, fields: Json = {}, status = 400): Reply {
  return { status, body: { __type: name, message: name, ...fields } };
}

export function slackError(error: string, reasons: string[] = []): Reply {
  return { status: 200, body: { ok: false, error, response_metadata: { messages: reasons } } };
}
