import { readArguments } from '../tools/arguments.ts';
import { runCall, toolsFor } from '../tools/registry.ts';
import { type CallResult, isAnswer, isDraft, type ToolContext } from '../tools/tool.ts';
import type { Call } from '../warehouse/view.ts';
import { isRefusal } from '../warehouse/words.ts';
import { ground } from './grounding.ts';
import type { Sources } from './prose.ts';
import { folded, type Request, textOf } from './request.ts';

/** What the calls of one request have come to so far. */
export interface Work {
  done: CallResult[];
  /** Calls that did not run and that the model has yet to put right. */
  owed: Attempt[];
}

export interface Attempt extends CallResult {
  slip?: string;
}

/** The folded text of what the tools have told the model. */
function seenIn({ done }: Work): Promise<string> {
  return folded(
    textOf(done.map(({ result }) => (isAnswer(result) ? result.data : isRefusal(result) && result.reason))),
  );
}

/** Everything that the model's own words may quote. */
export async function sourcesOf(request: Request, work: Work): Promise<Sources> {
  const names = await folded(textOf(request.items.map(({ sku, name }) => [sku, name])));
  const seen = await seenIn(work);
  return { seen, known: [request.text, request.earlier, names, seen].join('\n') };
}

/** Runs a call of the model's, once it is held to what the person said. */
export async function attempt(context: ToolContext, request: Request, work: Work, given: Call): Promise<Attempt> {
  const call = { tool: given.tool, args: given.args };
  const tool = toolsFor(context).find(({ name }) => name === call.tool);
  const read = tool && readArguments(tool, call.args);
  if (!tool || !read || isRefusal(read)) return runCall(context, call);
  const { args, question, slip } = await ground(context, request, await seenIn(work), tool, read.input);
  return question ? { call: { ...call, args }, result: question, slip } : runCall(context, { ...call, args });
}

/** A model that is asked to go on, or to mend one call, often sends the earlier ones again. They count once. */
export function withTurn(context: ToolContext, work: Work, attempts: readonly Attempt[]): Work {
  const earlier = new Set(work.done.map(identityOf));
  const fresh = attempts.filter((one) => one.malformed || one.slip || !earlier.has(identityOf(one)));
  const owed = [...work.owed];
  for (const { call } of fresh) {
    const same = owed.findIndex((one) => one.call.tool === call.tool);
    // A look-up does not make up for a write, but anything may be what an unknown tool stood for.
    const other = owed.findIndex((one) => writes(context, call) || !writes(context, one.call));
    if (same >= 0 || other >= 0) owed.splice(same >= 0 ? same : other, 1);
  }
  const failed = fresh.filter(({ malformed, slip }) => malformed || slip);
  return { done: [...work.done, ...fresh.filter((one) => !failed.includes(one))], owed: [...owed, ...failed] };
}

function writes({ tools }: ToolContext, call: Call): boolean {
  return tools.some(({ name, writes }) => writes && name === call.tool);
}

/** The same change or answer, however the call named its item. */
function identityOf({ call, result }: CallResult): string {
  const what = isDraft(result) ? result.steps : isAnswer(result) ? result.view : call.args;
  return JSON.stringify([call.tool, what], (key, value) => (key === 'note' || key === 'packs' ? undefined : value));
}
