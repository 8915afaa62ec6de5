import type { AppMentionEvent, GenericMessageEvent } from '@slack/types';
import { settle } from '../../approvals/settle.ts';
import { runCalls } from '../../tools/registry.ts';
import { isRefusal } from '../../warehouse/words.ts';
import type { Origin } from '../deliver.ts';
import { NOT_A_SHEET, typedText } from '../incoming.ts';
import type { Run } from '../run.ts';
import { COMMAND } from '../surface.ts';
import { type Understood, understand } from '../understand.ts';
import type { Visit } from '../visit.ts';
import { type Request, serve } from './request.ts';

type Spoken = GenericMessageEvent | AppMentionEvent;

export interface Envelope {
  event: Spoken;
  is_ext_shared_channel?: boolean;
  authorizations?: { user_id: string }[];
}

export function requestOf({ event, is_ext_shared_channel, authorizations }: Envelope): Request & Origin {
  const { user = '', channel, ts, thread_ts } = event;
  const typed = typedText(event.text ?? '', authorizations?.[0]?.user_id);
  // Slash commands do not work in a thread, so there they arrive as text.
  const text = typed.replace(new RegExp(`^${COMMAND}\\b|^[,:，：]`), '').trim();
  if (channel.startsWith('D')) return { user, channel, text, room: 'direct', thread: thread_ts };
  const room = is_ext_shared_channel ? 'shared' : 'channel';
  return { user, channel, text, room, thread: thread_ts ?? ts, startsThread: !thread_ts };
}

/** A direct message, or a mention. */
export async function onMessage(run: Run, envelope: Envelope): Promise<void> {
  const { event } = envelope;
  const request = requestOf(envelope);
  const eyes = { channel: event.channel, timestamp: event.ts, name: 'eyes' };
  let looking: Promise<unknown> | undefined;
  // A sign of life is a courtesy, so nothing waits for it or fails with it.
  const onSlow = (): void => {
    looking = run.slack.client.reactions.add(eyes).catch(() => undefined);
  };
  try {
    await serve(run, request, (visit, history) => {
      // A photo of the damage comes with words that are the request.
      const isCaption = request.text !== '' && event.files?.every(({ name }) => NOT_A_SHEET.test(name ?? ''));
      if (!event.files?.length || isCaption) return understand(visit, request.text, history, onSlow);
      onSlow();
      return readFiles(visit, event, request.text);
    });
  } finally {
    await looking?.then(() => run.slack.client.reactions.remove(eyes)).catch(() => undefined);
  }
}

async function readFiles({ context }: Visit, event: Spoken, text: string): Promise<Understood> {
  const { uploadCalls } = await import('../upload.ts');
  const files = (event.files ?? []).map((file) => ({
    id: file.id,
    name: file.name ?? '',
    size: 'size' in file ? file.size : undefined,
  }));
  const calls = uploadCalls(files, text);
  const results = isRefusal(calls) ? [{ call: { tool: '', args: {} }, result: calls }] : await runCalls(context, calls);
  const reply = await settle(context, results);
  return { reply, turn: { text, calls: [], outcome: reply.outcome } };
}
