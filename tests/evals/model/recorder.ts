import { json } from 'node:stream/consumers';
import type OpenAI from 'openai';
import { serve } from '../../../lib/playground/loopback.ts';
import type { ChatRequest } from '../../support/model.ts';

export const UNREACHABLE = 523;

/** One model call. `calls` and `text` are a reply that the scripted model can give again. */
export interface Exchange {
  calls: [name: string, args: string][];
  text: string;
  finish?: string;
  status: number;
  promptTokens: number;
  outputTokens: number;
  /** Everything in the prompt that the model did not write itself. */
  given: string;
}

export interface Upstream {
  baseUrl: string;
  apiKey?: string;
  /** Set on every request, over what the bot sent, so that both bots run with the same settings. */
  parameters: Record<string, unknown>;
}

/** Stands between a bot and the real model, and notes what passes. */
export async function startRecorder({ baseUrl, apiKey, parameters }: Upstream) {
  const exchanges: Exchange[] = [];
  const server = await serve(async (incoming) => {
    const request = (await json(incoming)) as ChatRequest;
    const { model, messages, tools } = request;
    const response = await fetch(`${baseUrl.replace(/\/$/, '')}/chat/completions`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', authorization: `Bearer ${apiKey ?? 'none'}` },
      body: JSON.stringify({ ...parameters, model, messages, tools }),
    }).catch((error: Error) => new Response(String(error.cause ?? error), { status: UNREACHABLE }));
    const body = await response.text();
    const reply = (response.ok ? JSON.parse(body) : {}) as Partial<OpenAI.ChatCompletion>;
    const { message, finish_reason } = reply.choices?.[0] ?? {};
    exchanges.push({
      calls: (message?.tool_calls ?? []).flatMap((call) =>
        'function' in call ? [[call.function.name, call.function.arguments]] : [],
      ),
      text: response.ok ? (message?.content ?? '') : body,
      finish: finish_reason,
      status: response.status,
      promptTokens: reply.usage?.prompt_tokens ?? 0,
      outputTokens: reply.usage?.completion_tokens ?? 0,
      given: messages.map(({ role, content }) => (role === 'assistant' ? '' : content)).join('\n'),
    });
    return { status: response.status, body, headers: { 'content-type': 'application/json' } };
  });
  return { ...server, exchanges };
}
