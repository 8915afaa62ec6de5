import { HAN } from '../search/fold.ts';
import { hasLocation } from '../store/records.ts';
import { fieldsOf } from '../tools/schema.ts';
import type { Question, Tool, ToolContext } from '../tools/tool.ts';
import { toCode } from '../warehouse/codes.ts';
import { canonicalUnit, isUnitName } from '../warehouse/packs.ts';
import { type Figure, figuresIn, isVague, operandsOf, resultsOf } from './figures.ts';
import { clauseOf, cuedTool, isMovement, isMovementWord, isUncertain, movementOf } from './intent.ts';
import { doubtAboutItem, unhinted } from './item-check.ts';
import { type Args, leftOut } from './left-out.ts';
import { spareFigures } from './loose-ends.ts';
import { ask, askIfApart, askIfHappened, askWhichWay } from './questions.ts';
import { folded, isWholeIn, overlap, piecesOf, type Request, textOf } from './request.ts';

// Holds a model's arguments to what the person said. Where a good model could be right, the check lets it pass.

export interface Grounded {
  /** Without the optional arguments that the model made up. */
  args: Args;
  question?: Question;
  /** What to tell the model, where it may do better on a second try. If it does not, `question` stands. */
  slip?: string;
}

/** `seen` is the folded text of this request's results so far. */
export async function ground(
  context: ToolContext,
  request: Request,
  seen: string,
  tool: Tool,
  input: Args,
): Promise<Grounded> {
  const fields = fieldsOf(tool);
  const known = [request.text, request.earlier, seen].join('\n');
  const args = { ...input };
  const spare = spareFigures(request, await folded(textOf(input)));

  // Its buttons run the call again, so it is asked only once every other argument has been checked.
  let aboutItem: Question | undefined;
  if (typeof args.product_id === 'string') {
    const given = unhinted(request, args.product_id);
    const doubt = await doubtAboutItem(context, request, known, given);
    const mayOmit = !fields.get('product_id')?.required && !request.items[0];
    const isOtherCode = [args.order_id, request.lot].includes(given.split(' ').at(-1));
    args.product_id = given;
    if ((doubt?.options.length === 0 || isOtherCode) && mayOmit) delete args.product_id;
    else aboutItem = doubt;
  }
  // What was never said must not stay in the call: the next turn would take it for the person's words.
  if (aboutItem) delete args.product_id;
  let unsaid: Omit<Grounded, 'args'> | undefined;
  for (const [key, value] of Object.entries(args)) {
    const isSaid =
      typeof value === 'number'
        ? !tool.writes || (isFigureSaid(request, seen, value) && !isCopyOfQty(request, key, args))
        : await isTextSaid(context, request, known, key, args);
    if (isSaid) continue;
    delete args[key];
    const slip = typeof value === 'number' ? adviceOn(key, spare, request.text, seen) : undefined;
    if (fields.get(key)?.required || (key === 'qty' && (spare[0] || isVague(request.text)))) {
      unsaid ??= { question: ask(key), slip };
    }
  }
  if (unsaid) return { args, ...unsaid };
  Object.assign(args, await leftOut(context, request, fields, args));
  const { question, slip } = doubtAboutIntent(request, tool, args);
  return { args, question: aboutItem ?? question, slip };
}

function adviceOn(key: string, spare: readonly Figure[], text: string, seen: string): string | undefined {
  if (spare[0]) return `That ${key} is not in the message, which has: ${spare.map(({ value }) => value).join(', ')}.`;
  const meansAll = /\b(?:all|everything)\b|全部|全都|所有/.test(text);
  return meansAll && !seen ? `Do not guess ${key}. Call get_inventory first.` : undefined;
}

/** Said now, said earlier, shown by a tool, or one step of arithmetic from those: "80 of 100" is 20 short. */
function isFigureSaid({ text, figures, earlier }: Request, seen: string, value: number): boolean {
  const now = figures.flatMap(({ readings }) => readings);
  if (now.includes(value)) return true;
  if (isVague(text) && !figures.some(({ firm }) => firm) && !seen) return false;
  const before = figuresIn(`${earlier}\n${seen}`).flatMap(({ firm, readings }) => (firm ? readings : []));
  const operands = operandsOf([...now, ...before]);
  const total = figures.reduce((all, figure) => all + (figure.firm ? figure.value : 0), 0);
  const derived = [
    ...before,
    ...(total > 0 ? [total] : []),
    ...operands.flatMap((a) => operands.flatMap((b) => (a === b ? [] : resultsOf(a, b)))),
  ];
  return derived.some((one) => Math.abs(one - value) < 0.005);
}

/** One figure cannot be both how many and how much each. */
function isCopyOfQty({ figures }: Request, key: string, args: Args): boolean {
  const times = figures.filter(({ readings }) => readings.includes(Number(args.qty))).length;
  return ['loose', 'cost', 'price', 'discount', 'missing'].includes(key) && args[key] === args.qty && times === 1;
}

const TIME =
  /\d[-/.]\d|\d(st|nd|rd|th)\b|\b(mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|y\w*day|tom+or|tmr|today|tonight|week|month|year|days?\b|due|exp|eod)|[天日周月年期昨]|礼拜|\d号/;

/** Whether an argument that names something has a source. */
async function isTextSaid(
  { records }: ToolContext,
  { items }: Request,
  known: string,
  key: string,
  args: Args,
): Promise<boolean> {
  const value = await folded(String(args[key]));
  const isItem = [args.product_id, ...items.map(({ sku }) => sku)].some((one) => String(one).toLowerCase() === value);
  switch (key) {
    case 'order_id':
      return isCodeSaid(known, value);
    case 'location':
    case 'from':
    case 'to':
      // 冷库 may be the location COLD.
      if (/^[a-z ]+$/.test(value) && HAN.test(known) && (await hasLocation(records, toCode(value)))) return true;
      return isCodeSaid(known, value) && !(isItem && items[0]) && !isMovementWord(value);
    case 'lot':
      return isCodeSaid(known, value) && (/lot|batch|批/.test(known) || (/\d{3}/.test(value) && !isItem));
    case 'unit':
      return !('qty' in args) || isUnitSaid(known, value, items);
    case 'expiry':
      return known.includes(value) || /exp|best before|use by|\d[-/.]\d|期|效|[年月]/.test(known);
    case 'note':
      return (
        overlap(piecesOf(value), piecesOf(known)).length > 0 ||
        (HAN.test(known) !== HAN.test(value) && value.includes(' '))
      );
    case 'due':
    case 'day':
      return TIME.test(known);
    case 'person':
      return /@|\b(i|me|my|mine)\b|我/.test(known);
    default:
      return true;
  }
}

/** "A3" may have been typed as "a-3" or "aisle a, shelf 3", and order 88 as 八十八. */
function isCodeSaid(known: string, code: string): boolean {
  if (isWholeIn(known, code)) return true;
  const digits = code.match(/\d+/g);
  if (!digits) return false;
  const said = figuresIn(known).flatMap(({ firm, value }) => (firm ? value : []));
  const letter = /^[a-z](?=\d)/.exec(code)?.[0];
  return digits.every((run) => said.includes(Number(run))) && (!letter || new RegExp(`\\b${letter}\\b`).test(known));
}

function isUnitSaid(known: string, unit: string, items: Request['items']): boolean {
  const said = [...(known.match(/[a-z]+|\p{Script=Han}/gu) ?? []), ...piecesOf(known)];
  const names = piecesOf(items.map(({ name }) => name).join('\n'));
  // A pack of the team's own, such as a tray, follows its figure, though perhaps misspelt or in Chinese.
  if (!isUnitName(unit)) {
    const follows = figuresIn(known).some((one) => {
      const after = known.slice(one.index + one.said.length).trimStart();
      const isTranslated = one.firm && !one.unit && HAN.test(after.slice(0, 1)) && !HAN.test(unit);
      return isTranslated || after.startsWith(unit.slice(0, 2));
    });
    return follows && !/\d/.test(unit) && overlap(piecesOf(unit), names).length === 0;
  }
  // 箱 and 件 are translated as "box" as often as "case".
  return (
    said.some((word) => canonicalUnit(word) === canonicalUnit(unit)) ||
    (!HAN.test(unit) && /[\d一二两三四五六七八九十半] ?[箱件]/.test(known))
  );
}

/** A plan is not a movement, nor is a change to an order, and goods that were taken did not arrive. */
function doubtAboutIntent(
  { text, figures, items, orders }: Request,
  { name }: Tool,
  args: Args,
): Omit<Grounded, 'args'> {
  const { qty, note = '' } = args;
  const sources = figures.filter(({ readings }) => readings.includes(Number(qty)));
  if (!isMovement(name) || !sources[0]) return {};
  if (sources.every((one) => isUncertain(text, one))) return { question: askIfHappened(Number(qty)) };
  const order = orders.find(({ id }) => id !== String(qty) && !String(note).includes(id));
  if (order && (!items[0] || sources.every((one) => clauseOf(text, one).includes(order.id)))) {
    const slip = `This is about order ${order.id}. Call ${cuedTool(text, true) ?? 'an order tool'}.`;
    return { question: askIfApart(order.id, Number(qty)), slip };
  }
  const opposite = OPPOSITES.get(name);
  if (!opposite || sources.some((one) => movementOf(text, one) !== opposite)) return {};
  return { question: askWhichWay(name === 'add_inventory', Number(qty)), slip: `Wrong way round. Call ${opposite}.` };
}

const OPPOSITES = new Map([
  ['add_inventory', 'remove_inventory'],
  ['remove_inventory', 'add_inventory'],
]);
