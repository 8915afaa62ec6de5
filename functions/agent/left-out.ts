import { HAN } from '../search/fold.ts';
import { getItemByCode } from '../store/records.ts';
import type { Field } from '../tools/schema.ts';
import type { ToolContext } from '../tools/tool.ts';
import { toCode } from '../warehouse/codes.ts';
import { parseDay } from '../warehouse/days.ts';
import { canonicalUnit } from '../warehouse/packs.ts';
import { needsToday } from './hints.ts';
import { isWholeIn, namesOf, overlap, piecesOf, type Request, textOf } from './request.ts';

export type Args = Record<string, unknown>;

/** The arguments that the person gave and the model did not pass on, where they can belong to no other call. */
export async function leftOut(
  context: ToolContext,
  request: Request,
  fields: Map<string, Field>,
  args: Args,
): Promise<Args> {
  const [item, other] = request.items;
  const product_id = args.product_id ?? ('qty' in args && !other ? item?.sku : undefined);
  const unit = args.unit ?? (await unitLeftOut(context, request, { ...args, product_id }));
  const lot = args.lot ?? (product_id ? undefined : request.lot);
  const found = {
    product_id,
    unit,
    lot,
    ...shelfLeftOut(request, fields, args),
    ...daysAsSaid(context, request, args),
    ...partLeftOut(request, fields, args),
  };
  return Object.fromEntries(Object.entries(found).filter(([key, value]) => value && fields.has(key)));
}

/** The model is not told the date when the person says "friday", so a date of its own is a guess. */
function daysAsSaid({ today }: ToolContext, { text }: Request, args: Args): Args {
  const words = text.match(/(?:(?:last|next|this) )?[a-z]{3,}|[上下本这]?个?(?:周|星期|礼拜).|[今明后昨前]天/g) ?? [];
  const [said, other] = words.filter((word) => parseDay(word, today, 'future'));
  const keys = ['due', 'day', 'expiry'].filter((key) => /^\d{4}-/.test(String(args[key])));
  return said && !other && !needsToday(text) && !/\d{4}[-/.]\d/.test(text)
    ? Object.fromEntries(keys.map((key) => [key, said]))
    : {};
}

/** "3箱" must not be booked as 3 pieces because the model left the unit out. The 箱 of 小纸箱 is no unit. */
async function unitLeftOut(
  { records }: ToolContext,
  { figures, items }: Request,
  args: Args,
): Promise<string | undefined> {
  const [source, other] = figures.filter(({ firm, value }) => firm && value === args.qty);
  if (!source?.unit || other || canonicalUnit(source.unit) === 'piece') return undefined;
  const item = await getItemByCode(records, toCode(String(args.product_id)));
  const names = [args.product_id, item && namesOf(item), ...items.map(({ name }) => name)].join('\n');
  const isInName = HAN.test(source.unit)
    ? names.includes(source.unit)
    : overlap(piecesOf(source.unit), piecesOf(names))[0];
  return isInName ? undefined : source.unit;
}

/** With one figure in the message there is one call, so a shelf that it names is that call's. */
function shelfLeftOut({ shelves, figures }: Request, fields: Map<string, Field>, args: Args): Args {
  const key = fields.has('from') ? 'from' : 'location';
  const [shelf, other] = shelves.filter((one) => !isWholeIn(textOf(args).toLowerCase(), one.toLowerCase()));
  const isOneCall = 'qty' in args && figures.filter(({ firm }) => firm).length === 1;
  return shelf && !other && isOneCall && !args[key] ? { [key]: shelf } : {};
}

/** With no quantity, a delivery is taken to be whole. "Only 80" and 少了20 say that it is not. */
function partLeftOut({ text, figures, items }: Request, fields: Map<string, Field>, args: Args): Args {
  if (!fields.has('missing') || 'qty' in args || 'missing' in args || items.length > 1) return {};
  const after = (words: RegExp): number | undefined =>
    figures.find(({ firm, index, said }) => firm && said !== args.order_id && words.test(text.slice(0, index)))?.value;
  return { qty: after(/(?:\bonly |只[到来发]了?)$/), missing: after(/(?:\b(?:short by|missing) |[少缺差]了?)$/) };
}
