import { fold } from '../search/fold.ts';
import { type Candidate, itemsMentioned } from '../search/search.ts';
import type { Turn } from '../store/conversations.ts';
import type { Table } from '../store/table.ts';
import { type Figure, figuresIn } from './figures.ts';

/** What code can tell of a message before any model sees it. */
export interface Request {
  typed: string;
  /** Folded for comparing. */
  text: string;
  figures: Figure[];
  items: Candidate[];
  /** The conversation before it, folded: what the person said, and what was asked and called for them. */
  earlier: string;
}

export async function readRequest(table: Table, typed: string, history: readonly Turn[]): Promise<Request> {
  const before = history.flatMap(({ text, prose = '', calls }) => [
    text,
    prose,
    ...calls.map(({ args }) => textOf(args)),
  ]);
  const [items, text, earlier] = await Promise.all([
    itemsMentioned(table, typed),
    folded(typed),
    folded(before.join('\n')),
  ]);
  return { typed, text, figures: figuresIn(text), items, earlier };
}

/** Search reads "5，3" as a decimal and "A100 x5" as a size. In a sentence they are apart. */
export function folded(text: string): Promise<string> {
  return fold(text.replaceAll('，', ', ').replace(/(?<=\d) [x×*] ?(?=\d)/gi, ' '));
}

export function squashed(text: string): string {
  return text.replace(/[^\p{L}\d\n]/gu, '');
}

/** "A10" is not in "A100", though "a 100" and "A-100" are. */
export function isWholeIn(known: string, code: string): boolean {
  const spread = [...squashed(code)].join('[^\\p{L}\\d\\n]?');
  return new RegExp(`(?<!${/^\d/.test(code) ? '\\d' : '[a-z]'})${spread}(?!\\d)`, 'u').test(known);
}

/** The values in some data, without their keys, a line each. */
export function textOf(data: unknown): string {
  if (data === null || data === undefined || typeof data === 'boolean') return '';
  return typeof data === 'object' ? Object.values(data).map(textOf).join('\n') : String(data);
}

/** The pieces by which two names can be seen to overlap: words without their plural, and pairs of Chinese characters. */
export function piecesOf(text: string): Set<string> {
  const lower = text.normalize('NFKC').toLowerCase();
  const words = lower.match(/(?:(?!\p{Script=Han})[\p{L}\d])+/gu) ?? [];
  const pairs = [...lower.matchAll(/(?=(\p{Script=Han}{2}))/gu)].map(([, pair = '']) => pair);
  return new Set([...words.map((word) => word.replace(/(?<=..)e?s$|(?<=...)e$/, '')), ...pairs]);
}

export function overlap(pieces: ReadonlySet<string>, others: ReadonlySet<string>): string[] {
  return [...pieces].filter((piece) => others.has(piece));
}
