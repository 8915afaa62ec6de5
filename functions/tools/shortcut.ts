import { getItemByCode, hasLocation, type Records } from '../store/records.ts';
import { isCode, toCode } from '../warehouse/codes.ts';
import type { Call } from '../warehouse/view.ts';
import { isRefusal } from '../warehouse/words.ts';
import { type ParsedCommand, parseCommand } from './command.ts';
import { findOrder, isBarcode } from './find.ts';
import { runCalls } from './registry.ts';
import { type CallResult, isQuestion, type Tool, type ToolContext } from './tool.ts';

export function lookUp(typed: string): Call {
  return { tool: 'get_inventory', args: { product_id: typed.replace(/[\s?？]+$/, '') } };
}

/** The results of a message that needs no model: a command, or a code on its own. */
export async function shortcutOf(
  context: ToolContext,
  text: string,
  { bareCodes }: { bareCodes: boolean },
): Promise<CallResult[] | undefined> {
  const typed = parseCommand(text || 'help', context.tools);
  if (typed) {
    const results = await runCalls(context, typed.calls);
    if (isMeantAsCommand(text, typed, results)) return results;
  }
  const code = toCode(text).replace(/ ?\?+$/, '');
  const isKnown = bareCodes && isCode(code) && (isBarcode(code) || (await readCode(context.records, code)));
  return isKnown ? runCalls(context, [lookUp(code)]) : undefined;
}

/** Sentences start with verbs too: "order 50 tape from Acme", "help me find the gloves", "订单2001多少钱". */
function isMeantAsCommand(text: string, { calls, exact, command }: ParsedCommand, results: CallResult[]): boolean {
  const args = calls.map((call) => call.args as Record<string, unknown>);
  const hasQty = args.every((one) => 'qty' in one);
  const isCoded = /^[\x21-\x7e]*\d[\x21-\x7e]*$/.test(String(args[0]?.[command.positional[0] ?? ''] ?? ''));
  const hasKeys = /(?:^|\s)[a-z_]+=\S/i.test(text);
  if (results.some(({ malformed }) => malformed)) return hasKeys || (exact && hasQty);
  const failed = results.flatMap(({ result }) => (isRefusal(result) ? [result.refused] : []));
  if (exact) return hasKeys || isCoded || hasQty || failed.every((why) => why !== 'not_found');
  if (hasKeys) return true;
  const worked = failed.length === 0 && !results.some(({ result }) => isQuestion(result));
  return worked && (hasQty || isCoded || command.positional.join() === 'product_id');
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
