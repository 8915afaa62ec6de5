import type { IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import type { APIGatewayProxyEventV2, SQSBatchResponse, SQSEvent } from 'aws-lambda';
import type { Env } from '../../functions/runtime/env.ts';
import { WORKER_TIMEOUT_MS } from '../../functions/runtime/job.ts';
import type { Tool } from '../../functions/tools/tool.ts';
import type { Aws } from './aws.ts';
import { Killed, openLambda } from './lambda.ts';
import { serve } from './loopback.ts';
import { SIGNING_SECRET, TRACE_HEADER } from './slack/delivery.ts';
import { BOT_TOKEN } from './slack/web-api.ts';

type Ingress = (event: APIGatewayProxyEventV2) => Promise<{ statusCode: number; body?: string }>;
type Worker = (event: SQSEvent, context: { getRemainingTimeInMillis(): number }) => Promise<SQSBatchResponse>;

export interface FunctionOptions {
  /** The model's settings, and `LOG_LEVEL`. Nothing comes from `process.env`. */
  env?: Env;
  /** Beside the bot's own. */
  tools?: Tool[];
  now?: () => number;
  /** In place of the real handlers. Each is called once for every instance. */
  createIngress?: (env: Env) => Ingress;
  createWorker?: (env: Env, options: { tools?: Tool[]; now?: () => number }) => Worker;
}

export interface Functions {
  /** The app's Request URL. */
  requestUrl: string;
  /** Fixes what the worker is told of its remaining time. With no argument, it counts down again. */
  setRemainingMs(remainingMs?: number | (() => number)): void;
  /** Kills the instance that made a call. A job that it was running is delivered again. */
  kill(call: { instance?: string }): void;
  /** Kills every instance of the worker, so that the next job starts with empty caches. */
  restartWorker(): void;
  stop(): Promise<void>;
}

/** The two handlers, wired as the stack wires them: one behind an HTTP API, the other behind the queue. */
export async function startFunctions(
  aws: Aws,
  slackUrl: string,
  options: FunctionOptions,
  onCrash: (text: string) => void,
): Promise<Functions> {
  const createIngress = options.createIngress ?? (await import('../../functions/ingress.ts')).createIngress;
  const createWorker = options.createWorker ?? (await import('../../functions/worker.ts')).createWorker;
  aws.secrets.set('ingress', { SLACK_SIGNING_SECRET: SIGNING_SECRET });
  aws.secrets.set('worker', { SLACK_BOT_TOKEN: BOT_TOKEN });
  const envOf = (SECRET_ID: string, instance: string): Env => ({
    ...options.env,
    ...aws.env,
    LOG_LEVEL: options.env?.LOG_LEVEL ?? 'silent',
    DEPLOYMENT: 'playground',
    SECRET_ID,
    AWS_ACCESS_KEY_ID: instance,
    SLACK_API_URL: `${slackUrl}/${instance}/api/`,
  });
  const { tools, now } = options;
  const ingress = openLambda(aws.wire, 'ingress', (instance) => createIngress(envOf('ingress', instance)));
  const worker = openLambda(aws.wire, 'worker', (instance) => createWorker(envOf('worker', instance), { tools, now }));
  let fixedRemainingMs: (() => number) | undefined;

  function crashed(error: unknown): undefined {
    if (!(error instanceof Killed)) onCrash(error instanceof Error ? (error.stack ?? error.message) : String(error));
  }

  const gateway = await serve(async (request) => {
    const event = await gatewayEventOf(request);
    const trace = Number(request.headers[TRACE_HEADER]) || undefined;
    const reply = await ingress.invoke(trace, (handler) => handler(event)).catch(crashed);
    return { status: reply?.statusCode ?? 500, body: reply?.body ?? '' };
  });

  // A `response_url` is made before anyone knows which instance will use it.
  const responseUrl = new RegExp(`(?<=${slackUrl}/)[\\w-]+(?=/respond/)`, 'g');
  aws.queue.consume(async ({ Records }, { trace }) => {
    const deadlineMs = Date.now() + WORKER_TIMEOUT_MS;
    const context = { getRemainingTimeInMillis: () => fixedRemainingMs?.() ?? deadlineMs - Date.now() };
    const reply = await worker
      .invoke(trace, (handler, instance) => {
        const records = Records.map((record) => ({ ...record, body: record.body.replace(responseUrl, instance) }));
        return handler({ Records: records }, context);
      })
      .catch(crashed);
    return reply?.batchItemFailures.length === 0;
  });

  return {
    requestUrl: `${gateway.url}/slack/events`,
    setRemainingMs(remainingMs) {
      fixedRemainingMs = typeof remainingMs === 'number' ? () => remainingMs : remainingMs;
    },
    kill({ instance = '' }) {
      ingress.kill(instance);
      worker.kill(instance);
    },
    restartWorker: () => worker.kill(),
    async stop() {
      aws.queue.consume(undefined);
      ingress.kill();
      worker.kill();
      await gateway.stop();
    },
  };
}

/** API Gateway passes JSON on as text, and a form as base64. */
async function gatewayEventOf(request: IncomingMessage): Promise<APIGatewayProxyEventV2> {
  const isBase64Encoded = !request.headers['content-type']?.includes('json');
  const path = request.url ?? '/';
  return {
    version: '2.0',
    routeKey: `${request.method} ${path}`,
    rawPath: path,
    rawQueryString: '',
    headers: request.headers,
    requestContext: { http: { method: request.method, path } },
    body: (await buffer(request)).toString(isBase64Encoded ? 'base64' : 'utf8'),
    isBase64Encoded,
  } as APIGatewayProxyEventV2;
}
