import type { Call } from '../warehouse/view.ts';
import { type Args, bind, KEY_SYNONYMS } from './bind.ts';
import type { Command, Tool } from './tool.ts';

export interface ParsedCommand {
  calls: Call[];
  /** Every word had one obvious place. Otherwise a message may really be a sentence that starts with a verb. */
  exact: boolean;
  command: Command;
}

interface Verb {
  tool: Tool;
  command: Command;
  rest: string;
}

/** The marks that end a line of a list, outside quotes. "1,200" stays whole, and "胶带20 纸箱5" is two lines. */
const LINE_END =
  /(?<=^|[\s=])"[^"]*"|(\n|[;；，、]|,(?=\s|\p{L})|(?<=\p{sc=Han}[\d.]+\p{sc=Han}?) (?=\p{sc=Han}+\d))/gu;

/** The calls in `<verb> <positional…> key=value`, one for each line of a list. Undefined when there is no verb. */
export function parseCommand(text: string, tools: readonly Tool[]): ParsedCommand | undefined {
  const first = verbOf(text.trim(), tools);
  if (!first) return undefined;
  const isList = first.command.positional.includes('qty');
  const parsed: ParsedCommand = { calls: [], exact: true, command: first.command };
  let verb = first;
  let shared: Args = {};

  for (const [index, line] of (isList ? linesOf(first.rest) : [first.rest]).entries()) {
    const own = index > 0 ? verbOf(line, tools) : undefined;
    if (own?.command.positional.includes('qty')) [verb, shared] = [own, {}];
    const { tool, command } = verb;
    const bound = bind(
      verb === own ? own.rest : line,
      command.positional.filter((key) => !(key in shared)),
      tool,
    );
    const args = { ...command.preset, ...shared, ...bound.args };
    // What comes before the item, such as the customer or the order, holds for the lines that follow.
    const leading = command.positional.slice(0, Math.max(command.positional.indexOf('product_id'), 0));
    shared = Object.fromEntries(leading.map((key) => [key, args[key]]));
    parsed.calls.push({ tool: tool.name, args });
    parsed.exact &&= bound.exact;
  }
  return { ...parsed, calls: withOneOrder(parsed.calls) };
}

/** An argument's name as people type it. */
export function typedKey(key: string): string {
  return key.endsWith('_id') ? ([...KEY_SYNONYMS].find(([, full]) => full === key)?.[0] ?? key) : key;
}

/** `order=2002` on any line of a new order names all of it. */
function withOneOrder(calls: Call[]): Call[] {
  const named = calls.find(({ args }) => (args as Args).order_id !== undefined);
  const { order_id, party } = (named?.args ?? {}) as Args;
  return calls.map((call) =>
    party !== undefined && (call.args as Args).party === party
      ? { ...call, args: { order_id, ...(call.args as Args) } }
      : call,
  );
}

function verbOf(text: string, tools: readonly Tool[]): Verb | undefined {
  const start = text.slice(0, 40).toLowerCase();
  let best: (Verb & { length: number }) | undefined;
  for (const tool of tools) {
    for (const command of tool.commands) {
      for (const verb of command.verbs) {
        const rest = text.slice(verb.length);
        // Chinese needs no space before a code: 入库A100 5.
        const ends = /^(?:[\s:：]|$)/.test(rest) || (/\p{Script=Han}$/u.test(verb) && /^[a-z0-9]/i.test(rest));
        if (ends && start.startsWith(verb) && verb.length > (best?.length ?? 0)) {
          best = { tool, command, rest: rest.replace(/^[\s:：]+/, ''), length: verb.length };
        }
      }
    }
  }
  return best;
}

/** A piece with no figure in it, or that starts with `key=`, is the end of the line before, as in "note=wet, torn". */
function linesOf(text: string): string[] {
  const lines: string[] = [];
  let start = 0;
  let separator = '';
  const ends = [...text.matchAll(LINE_END)].filter((match) => match[1]);
  for (const end of [...ends, { index: text.length, 0: '' }]) {
    const piece = text.slice(start, end.index);
    if (lines.length > 0 && /^\s*[a-z_]+=/i.test(piece)) lines[lines.length - 1] += ` ${piece.trim()}`;
    else if (lines.length === 0 || /\p{Nd}/u.test(piece) || separator === '\n') lines.push(piece.trim());
    else if (piece.trim()) lines[lines.length - 1] += separator + piece;
    [start, separator] = [end.index + end[0].length, end[0]];
  }
  const filled = lines.map((line) => line.replace(/^[•*-]\s+/, '')).filter(Boolean);
  return filled.length > 0 ? filled : [''];
}
