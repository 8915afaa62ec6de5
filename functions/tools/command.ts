import { isUnitName } from '../warehouse/packs.ts';
import type { Call } from '../warehouse/view.ts';
import { readNumber } from './arguments.ts';
import { type Field, fieldsOf } from './schema.ts';
import type { Command, Tool } from './tool.ts';

export interface ParsedCommand {
  calls: Call[];
  /** Every word had one obvious place. Otherwise a message may really be a sentence that starts with a verb. */
  exact: boolean;
  command: Command;
}

type Args = Record<string, unknown>;

interface Verb {
  tool: Tool;
  command: Command;
  rest: string;
}

const KEY_SYNONYMS = new Map([
  ['item', 'product_id'],
  ['sku', 'product_id'],
  ['order', 'order_id'],
  ['by', 'person'],
]);
const ARROWS = ['->', '→', '=>'];
const FILLERS = new Set([...ARROWS, 'to', 'from', 'into', 'at', '@', '到', '从', '放']);
/** Quoted text, or a word. A quote inside a word is an inch mark. */
const WORD = /"([^"]*)"(?=\s|$)|\S+/g;
/** The same, but cut at the marks that end a line of a list. "1,200" stays whole, and "胶带20 纸箱5" is two lines. */
const LINE_END =
  /(?<=^|[\s=])"[^"]*"|(\n|[;；，、]|,(?=\s|\p{L})|(?<=\p{sc=Han}[\d.]+\p{sc=Han}?) (?=\p{sc=Han}+\d))/gu;
const NAMED = /(?<=^|[\s=])"[^"]*"|(?<=^|\s)([a-z_]+)=/gi;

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
      fieldsOf(tool),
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

/** A piece with no figure in it is the end of the line before, as in "note=wet, torn". */
function linesOf(text: string): string[] {
  const lines: string[] = [];
  let start = 0;
  let separator = '';
  const ends = [...text.matchAll(LINE_END)].filter((match) => match[1]);
  for (const end of [...ends, { index: text.length, 0: '' }]) {
    const piece = text.slice(start, end.index);
    if (lines.length === 0 || /\p{Nd}/u.test(piece) || separator === '\n') lines.push(piece.trim());
    else if (piece.trim()) lines[lines.length - 1] += separator + piece;
    [start, separator] = [end.index + end[0].length, end[0]];
  }
  const filled = lines.map((line) => line.replace(/^[•*-]\s+/, '')).filter(Boolean);
  return filled.length > 0 ? filled : [''];
}

interface Word {
  text: string;
  quoted: boolean;
}

function bind(line: string, positional: readonly string[], fields: Map<string, Field>): { args: Args; exact: boolean } {
  const keys = [...line.matchAll(NAMED)].filter((match) => match[1]);
  const named = keys.map((match, index): [string, string] => {
    const key = (match[1] ?? '').toLowerCase();
    const value = line.slice(match.index + match[0].length, keys[index + 1]?.index).trim();
    return [fields.has(key) ? key : (KEY_SYNONYMS.get(key) ?? key), value.replace(/^"([^"]*)"$/, '$1')];
  });
  const args: Args = Object.fromEntries(named);
  const words = wordsOf(line.slice(0, keys[0]?.index));
  const open = positional.filter((key) => !Object.hasOwn(args, key));
  let exact = true;

  for (const [index, key] of open.entries()) {
    const next = open[index + 1];
    if (fields.get(key)?.type === 'number') {
      Object.assign(args, takeAmount(words, key, fields));
      continue;
    }
    while (index > 0 && words.length > 1 && !words[0]?.quoted && FILLERS.has(words[0]?.text ?? '')) words.shift();
    // An optional argument gives way to the required one after it, as in "move A100 5 B2".
    if (words.length === 1 && !fields.get(key)?.required && next && fields.get(next)?.required && index > 0) continue;
    const beforeNumber = next !== undefined && fields.get(next)?.type === 'number';
    const taken = beforeNumber ? takeName(words) : words.splice(0, next === undefined ? words.length : 1);
    if (taken.length > 0) args[key] = taken.map(({ text }) => text).join(' ');
    exact &&= taken.length <= 1;
  }
  // Words with no place are passed on, so that the validator refuses the call instead of half of it running.
  if (words.length > 0) args[words.map(({ text }) => text).join(' ')] = '?';
  return { args, exact: exact && words.length === 0 };
}

function wordsOf(text: string): Word[] {
  return [...text.matchAll(WORD)].map(([word, quoted]) => ({ text: quoted ?? word, quoted: quoted !== undefined }));
}

/** "5", "5cases", "5箱零3盒", "5+3": a figure, a known unit, and loose units. */
function amountOf(word: Word | undefined): { qty: number; unit?: string; loose?: number } | undefined {
  const text = word && !word.quoted ? word.text.normalize('NFKC') : '';
  const [, figure = '', unit = '', loose, looseUnit] =
    /^([+-]?[\d.,]+)([^\d+零]*)(?:[+零]([\d.]+)(\D*))?$/.exec(text) ?? [];
  const qty = readNumber(figure);
  if (qty === undefined || [unit, looseUnit].some((name) => name && !isUnitName(name))) return undefined;
  return { qty, ...(unit && { unit }), ...(loose && { loose: Number(loose) }) };
}

/** A name runs up to its quantity, or follows it: "blue gloves 5", "20 tape", "胶带20". */
function takeName(words: Word[]): Word[] {
  const isPlain = (word: Word): boolean => !word.quoted && readNumber(word.text) !== undefined;
  // A plain figure wins over a size in the name, as in "syrup 500ml 6".
  const ends = [isPlain, amountOf].map((test) => words.findIndex((word, index) => index > 0 && test(word)));
  const [plain = -1, withUnit = -1] = ends;
  const end = plain > 0 && !words.slice(1, plain).some(({ text }) => text === '+') ? plain : withUnit;
  if (end > 0) return words.splice(0, end);
  if (words.length > 1 && amountOf(words[0])) return takeNameAfterAmount(words);
  const [, name, figure] =
    /^(.*?\p{Script=Han})([\d.]+\D*?(?:零[\d.]+\D*)?)$/u.exec(words[0]?.quoted ? '' : (words[0]?.text ?? '')) ?? [];
  if (!name || !figure || !amountOf({ text: figure, quoted: false })) return words.splice(0);
  words[0] = { text: figure, quoted: false };
  return [{ text: name, quoted: false }];
}

/** "5 cases of gloves", "30 tape A1 -> B2". In "200 box s" the box is the item. */
function takeNameAfterAmount(words: Word[]): Word[] {
  const textAt = (index: number): string => words[index]?.text ?? '';
  const start = isUnitName(textAt(1)) && textAt(2).length > 1 ? 2 : 1;
  if (textAt(start) === 'of' && words.length > start + 1) words.splice(start, 1);
  const filler = words.findIndex(({ text, quoted }, index) => index > start && !quoted && FILLERS.has(text));
  const end = filler < 0 ? words.length : ARROWS.includes(textAt(filler)) && filler > start + 1 ? filler - 1 : filler;
  return words.splice(start, end - start);
}

function takeAmount(words: Word[], key: string, fields: Map<string, Field>): Args {
  if (words[0]?.text === '@' && words.length > 1) words.shift();
  const amount = amountOf(words[0]);
  if (!amount) return {};
  words.shift();
  const { qty, ...packs } = amount;
  if (key !== 'qty' || !fields.has('unit')) return { [key]: qty, ...packs };
  const peek = (index: number): string => (words[index]?.quoted ? '' : (words[index]?.text ?? ''));
  if (!packs.unit && isUnitName(peek(0))) packs.unit = words.shift()?.text;
  const signWords = peek(0) === '+' ? 1 : 0;
  const loose = packs.unit && peek(0).startsWith('+') ? readNumber(peek(signWords)) : undefined;
  if (loose !== undefined) {
    packs.loose = loose;
    words.splice(0, signWords + (isUnitName(peek(signWords + 1)) ? 2 : 1));
  }
  return { qty, ...packs };
}
