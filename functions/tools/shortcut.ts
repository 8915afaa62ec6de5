import { getItemByCode, hasLocation, type Records } from '../store/records.ts';
import { isCode, toCode } from '../warehouse/codes.ts';
import type { Call } from '../warehouse/view.ts';
import { type ParsedCommand, parseCommand } from './command.ts';
import { findOrder, isBarcode } from './find.ts';
import { runCalls } from './registry.ts';
import { type CallResult, isAnswer, isDraft, isQuestion, type Tool, type ToolContext } from './tool.ts';

export function lookUp(typed: string): Call {
  return { tool: 'get_inventory', args: { product_id: typed.replace(/[\s?？呢]+$/, '') } };
}

/** The results of a message that needs no model: a command, or a code on its own. */
export async function shortcutOf(
  context: ToolContext,
  text: string,
  { bareCodes, hasModel }: { bareCodes: boolean; hasModel: boolean },
): Promise<CallResult[] | undefined> {
  const typed = parseCommand(text || 'help', context.tools);
  if (typed) {
    const results = await runCalls(context, typed.calls);
    if (isMeantAsCommand(text, typed, results) || (!hasModel && typed.exact && /\d/.test(text))) return results;
  }
  const code = toCode(text).replace(/ ?\?+$/, '');
  const isKnown = bareCodes && isCode(code) && (isBarcode(code) || (await readCode(context.records, code)));
  return isKnown ? runCalls(context, [lookUp(code)]) : undefined;
}

/** Sentences start with verbs too: "order 50 tape from Acme", "help me find the gloves", "订单2001多少钱". */
function isMeantAsCommand(text: string, { exact, command }: ParsedCommand, results: CallResult[]): boolean {
  if (/(?:^|\s)[a-z_]+=\S/i.test(text)) return true;
  const { positional } = command;
  const first = argsOf(results[0])[positional[0] ?? ''];
  // Chinese has no spaces, so the rest of "采购单88的货全到了" is one word, and any word can be a supplier's name.
  if (positional[0] !== 'product_id' && /\d\p{sc=Han}{2}|[的了吗呢吧？]/u.test(String(first))) return false;
  const isCoded = looksLikeCode(first);
  return results.every((one) => {
    const { result, malformed } = one;
    const { qty, product_id, order_id, location, from, to } = argsOf(one);
    const hasQty = qty !== undefined;
    if (malformed) return exact && hasQty;
    if (isAnswer(result) || isDraft(result)) return exact || hasQty || isCoded || positional.join() === 'product_id';
    // What follows a quantity or an order may be the rest of a sentence, and no location or item at all.
    const codes = [location, from, to, order_id, ...(order_id === undefined ? [] : [product_id])];
    if (!codes.every((code) => code === undefined || looksLikeCode(code))) return false;
    if (isQuestion(result)) return exact || (hasQty && !/\s/.test(String(product_id)));
    // "receive A100 5" names an item where the command has its order.
    const isPlain = isCoded && (order_id === undefined || (!hasQty && product_id === undefined));
    return result.refused === 'not_found' ? exact && isPlain : exact || hasQty;
  });
}

function argsOf(one: CallResult | undefined): Record<string, unknown> {
  return (one?.call.args ?? {}) as Record<string, unknown>;
}

function looksLikeCode(value: unknown): boolean {
  return typeof value === 'string' && /^[\x21-\x7e]+$/.test(value) && /\d|^[^a-z]+$/.test(value);
}

async function readCode(records: Records, code: string): Promise<boolean> {
  const [item, isLocation] = await Promise.all([getItemByCode(records, code), hasLocation(records, code)]);
  return item !== undefined || isLocation;
}

/** Starts reading what the text names while the sender is being identified, which saves a round trip. */
export function readAhead(records: Records, text: string, tools: readonly Tool[]): Promise<unknown> {
  const calls = parseCommand(text, tools)?.calls ?? [lookUp(text)];
  const nobody = { records, person: { id: '', role: 'none' } } as const;
  const reads = calls.slice(0, 10).flatMap(({ args }) =>
    Object.entries(args as object).map(([key, value]) => {
      if (typeof value !== 'string' || !isCode(toCode(value))) return undefined;
      if (key === 'order_id') return findOrder(nobody, value);
      if (key === 'product_id') return readCode(records, toCode(value));
      return ['location', 'from', 'to'].includes(key) && hasLocation(records, toCode(value));
    }),
  );
  return Promise.all(reads);
}
