import { fold } from '../search/fold.ts';
import { type Candidate, itemsMentioned, searchItems } from '../search/search.ts';
import type { Turn } from '../store/conversations.ts';
import { getItems, hasLocation } from '../store/records.ts';
import { findOrder } from '../tools/find.ts';
import type { ToolContext } from '../tools/tool.ts';
import { isCode, toCode } from '../warehouse/codes.ts';
import type { Item } from '../warehouse/item.ts';
import type { Order } from '../warehouse/order.ts';
import { isRefusal } from '../warehouse/words.ts';
import { codesIn, type Figure, figuresIn } from './figures.ts';
import { cuedTool, movementOf, speaksOfOrders } from './intent.ts';

const MAX_CODES = 5;

export interface Mention extends Candidate {
  /** The pieces of its SKU, name and aliases that the message holds. */
  said: string[];
  /** Those fit another item just as well. */
  isAmbiguous: boolean;
}

/** What code can tell of a message before any model sees it. */
export interface Request {
  typed: string;
  /** Folded for comparing. */
  text: string;
  figures: Figure[];
  items: Mention[];
  shelves: string[];
  lot?: string;
  /** The orders that it names, of those that the person may see. */
  orders: Order[];
  /** The conversation before it, folded: what the person said, and what was asked and called for them. */
  earlier: string;
}

export async function readRequest(context: ToolContext, typed: string, history: readonly Turn[]): Promise<Request> {
  const before = history.flatMap(({ text, prose = '', calls }) => [
    text,
    prose,
    ...calls.map(({ args }) => textOf(args)),
  ]);
  const [text, earlier] = await Promise.all([folded(typed), folded(before.join('\n'))]);
  const codes = [...new Set(codesIn(text).map(toCode))].filter(isCode).slice(0, MAX_CODES);
  const figures = figuresIn(text);
  const numbers = figures.filter(({ said, unit }) => /^\d\d+$/.test(said) && !unit).slice(0, MAX_CODES);
  const [named, isShelf, byCode, found] = await Promise.all([
    itemsMentioned(context.table, typed),
    Promise.all(codes.map((code) => hasLocation(context.records, code))),
    Promise.all(codes.map((code) => searchItems(context.table, code))),
    Promise.all(numbers.map(({ said }) => findOrder(context, said))),
  ]);
  const skus = [
    ...named.map(({ sku }) => sku),
    ...byCode.flatMap(({ sure }, at) => (sure && !isShelf[at] ? sure : [])),
  ];
  const items = mentionsOf(text, [...(await getItems(context.records, [...new Set(skus)])).values()]);
  // In "got 88 bolts" the figure is a quantity, even though there is an order 88.
  const isOrder =
    !items[0] ||
    speaksOfOrders(text) ||
    (cuedTool(text, true) !== undefined && figures.every((one) => !movementOf(text, one)));
  const orders = isOrder ? found : [];
  const lot = /(?<=\blot |\bbatch |批[次号] ?)[a-z]*\d[a-z\d-]*|\d{3,}(?=批)/.exec(text)?.[0];
  const shelves = codes.filter((_, at) => isShelf[at]);
  return {
    typed,
    text,
    figures,
    items,
    shelves,
    lot,
    orders: orders.flatMap((one) => (isRefusal(one) ? [] : one)),
    earlier,
  };
}

export function namesOf({ name, aliases }: Item): string {
  return [name, ...aliases].join('\n');
}

/** In the order of the message. "Masking tape" brings up every tape, but means only the one that it fits best. */
function mentionsOf(text: string, items: readonly Item[]): Mention[] {
  const pieces = piecesOf(text);
  const all = items.map((item) => {
    const sku = item.sku.toLowerCase();
    const said = overlap(piecesOf(namesOf(item)), pieces);
    return { sku: item.sku, name: item.name, said: isWholeIn(text, sku) ? [sku, ...said] : said };
  });
  const rivals = (one: (typeof all)[number]): typeof all =>
    all.filter((other) => other !== one && one.said[0] && one.said.every((piece) => other.said.includes(piece)));
  const placeOf = ({ said }: Mention): number => Math.max(...said.map((piece) => text.indexOf(piece)));
  return all
    .filter((one) => rivals(one).every(({ said }) => said.length === one.said.length))
    .map((one) => ({ ...one, isAmbiguous: rivals(one).length > 0 }))
    .sort((a, b) => placeOf(a) - placeOf(b));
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
