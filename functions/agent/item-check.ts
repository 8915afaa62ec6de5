import { HAN } from '../search/fold.ts';
import { type Candidate, searchItems } from '../search/search.ts';
import { getItemByCode, getItems } from '../store/records.ts';
import { whichItem } from '../tools/find.ts';
import type { Question, ToolContext } from '../tools/tool.ts';
import { toCode } from '../warehouse/codes.ts';
import { ask } from './questions.ts';
import { folded, isWholeIn, namesOf, overlap, piecesOf, type Request, squashed } from './request.ts';

/** A model may copy a whole hint, "A100 (Industrial Sensor)", where the SKU was wanted. */
export function unhinted({ items }: Request, given: string): string {
  return items.find(({ sku, name }) => given.startsWith(`${sku} `) && given.includes(name.slice(0, 20)))?.sku ?? given;
}

/** A question, unless the item that the model gave is the one that the words in `known` mean. */
export async function doubtAboutItem(
  { table, records }: ToolContext,
  { items }: Request,
  known: string,
  given: string,
): Promise<Question | undefined> {
  const name = await folded(given);
  const isCode = /^[!-~]*\d[!-~]*$/.test(name);
  if (isCode ? isWholeIn(known, name) : squashed(known).includes(squashed(name))) return undefined;

  const said = piecesOf(known);
  const hinted = items.find((one) => [one.sku, one.name].some((text) => toCode(text) === toCode(given)));
  const item = await getItemByCode(records, toCode(hinted?.sku ?? given));
  const own = item ? overlap(piecesOf(namesOf(item)), said) : [];
  if (item && own[0]) {
    // When the person's words fit several items, the model's pick is a guess.
    const found = await searchItems(table, own.join(' '));
    if (found.sure === item.sku) return undefined;
    const others = await getItems(records, [...new Set([...items, ...found.candidates].map(({ sku }) => sku))]);
    const alike = [...others.values()].filter(
      (one) => overlap(new Set(own), piecesOf(namesOf(one))).length === own.length,
    );
    return alike.some(({ sku }) => sku !== item.sku) ? whichOf(alike) : undefined;
  }
  if (hinted) return undefined;
  if (item || isCode) return whichOf(items);
  const isTranslated = HAN.test(known) !== HAN.test(name);
  const isReworded = overlap(piecesOf(name), piecesOf([known, ...items.map((one) => one.name)].join('\n'))).length > 0;
  if (isTranslated || isReworded) return undefined;
  return items[0] ? whichOf(items) : ask('product_id', [{ label: given, value: given }]);
}

function whichOf(items: readonly Candidate[]): Question {
  return whichItem(ask('product_id').question, items);
}
