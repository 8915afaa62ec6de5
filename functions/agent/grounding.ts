import { HAN } from '../search/fold.ts';
import { fieldsOf } from '../tools/schema.ts';
import type { Question, Tool } from '../tools/tool.ts';
import { itemLabel } from '../warehouse/item.ts';
import { canonicalUnit, isUnitName } from '../warehouse/packs.ts';
import { type Words, words } from '../warehouse/words.ts';
import { figuresIn, isVague } from './figures.ts';
import { isUncertain } from './intent.ts';
import { spareFigures } from './loose-ends.ts';
import { folded, overlap, piecesOf, type Request, textOf } from './request.ts';

// Holds a model's arguments to what the person said. Where a good model could be right, the check lets it pass.

type Args = Record<string, unknown>;

export interface Grounded {
  /** Without the optional arguments that the model made up. */
  args: Args;
  question?: Question;
  /** The message holds a figure that the model passed over, so it may do better if it is told. */
  slip?: boolean;
}

/** Arguments that name something, and so cannot be worked out: they were said, or they were made up. */
const CODES = ['location', 'from', 'to', 'lot', 'order_id'];

/** `seen` is the folded text of this request's results so far. */
export async function ground(request: Request, seen: string, tool: Tool, input: Args): Promise<Grounded> {
  const fields = fieldsOf(tool);
  const known = [request.text, request.earlier, seen].join('\n');
  const args = { ...input };
  const spare = spareFigures(request, await folded(textOf(input)));

  if (typeof args.product_id === 'string') {
    const doubt = doubtAboutItem(request, known, args.product_id, await folded(args.product_id));
    const mayOmit = !fields.get('product_id')?.required && !request.items[0];
    if (doubt && !mayOmit) return { args, question: doubt };
    if (doubt) delete args.product_id;
  }
  for (const [key, value] of Object.entries(args)) {
    const isRequired = fields.get(key)?.required;
    if (typeof value === 'number' && tool.writes && !isFigureSaid(request, seen, value)) {
      const isNeeded = isRequired || (key === 'qty' && isVague(request.text)) || (value !== 0 && spare[0]);
      if (isNeeded) return { args, question: ask(key), slip: Boolean(spare[0]) };
      delete args[key];
    }
    if (typeof value === 'string' && CODES.includes(key) && !isCodeSaid(known, await folded(value))) {
      if (isRequired) return { args, question: ask(key) };
      delete args[key];
    }
  }
  if (fields.has('qty') && typeof args.unit === 'string' && !isUnitSaid(known, args.unit)) delete args.unit;
  return { args, question: doubtAboutIntent(request, tool, args) };
}

const QUESTIONS = new Map<string, Words>([
  ['qty', words('How many exactly?', '具体数量是多少？')],
  ['product_id', words('Which item do you mean?', '你指的是哪个商品？')],
  ['order_id', words('Which order do you mean?', '你指的是哪个订单？')],
  ['to', words('To which location?', '移到哪个库位？')],
  ['location', words('Which location do you mean?', '你指的是哪个库位？')],
]);

function ask(field: string, options: Question['options'] = []): Question {
  const question = QUESTIONS.get(field) ?? words(`What should "${field}" be?`, `“${field}”应该是多少？`);
  return { question, field, options };
}

/** Said now, said earlier, shown by a tool, or one step of arithmetic from those: "80 of 100" is 20 short. */
function isFigureSaid({ text, figures, earlier }: Request, seen: string, value: number): boolean {
  const now = figures.flatMap(({ readings }) => readings);
  if (now.includes(value)) return true;
  if (isVague(text) && !figures.some(({ firm }) => firm) && !seen) return false;
  const before = figuresIn(`${earlier}\n${seen}`).flatMap(({ firm, readings }) => (firm ? readings : []));
  const operands = [...new Set([...now, ...before])];
  const total = figures.reduce((all, figure) => all + (figure.firm ? figure.value : 0), 0);
  const derived = [
    ...before,
    ...(total > 0 ? [total] : []),
    ...figures.flatMap(({ value: one, unit }) => (unit && MEASURE.test(unit) ? [one * 1000, one / 1000, one / 2] : [])),
    ...operands.flatMap((a) => operands.flatMap((b) => (a === b ? [] : [a + b, a - b, a * b, a / b]))),
  ];
  return derived.some((one) => Math.abs(one - value) < 0.005);
}

const MEASURE = /^(k?g|kilo|gram|m?l$|lit)|[克斤升]/;

function squashed(text: string): string {
  return text.replace(/[^\p{L}\d\n]/gu, '');
}

/** "A3" may have been typed as "a-3", 三号 or "aisle a, shelf 3", so its digits are enough. */
function isCodeSaid(known: string, code: string): boolean {
  const digits = code.match(/\d+/g);
  if (!digits) return squashed(known).includes(squashed(code)) || HAN.test(known) !== HAN.test(code);
  const said = [
    ...(known.match(/\d+/g) ?? []).map(Number),
    ...figuresIn(known).flatMap((one) => (one.firm ? one.value : [])),
  ];
  return digits.every((run) => said.includes(Number(run)));
}

function isUnitSaid(known: string, unit: string): boolean {
  if (!isUnitName(unit)) return true;
  const said = [...(known.match(/[a-z]+|\p{Script=Han}/gu) ?? []), ...piecesOf(known)];
  // 箱 and 件 are translated as "box" as often as "case".
  return said.some((word) => canonicalUnit(word) === canonicalUnit(unit)) || (!HAN.test(unit) && /[箱件]/.test(known));
}

function doubtAboutItem({ items }: Request, known: string, given: string, name: string): Question | undefined {
  const choices = (some: typeof items): Question['options'] =>
    some.map((item) => ({ label: itemLabel(item), value: item.sku }));
  const said = piecesOf(known);
  const isTyped =
    /^[a-z\d]+$/.test(name) && /\d/.test(name) ? isWholeIn(known, name) : squashed(known).includes(squashed(name));
  if (isTyped) return undefined;

  const picked = items.find((item) => [item.sku, item.name].some((one) => one.toLowerCase() === given.toLowerCase()));
  if (picked) {
    // The person's word fits several of the items that the model was shown, so its pick is a guess.
    const own = overlap(piecesOf(picked.name), said);
    const alike = items.filter((item) => own[0] && overlap(piecesOf(item.name), new Set(own)).length === own.length);
    return alike.length > 1 ? ask('product_id', choices(alike)) : undefined;
  }
  const isName = !/^\S*\d\S*$/.test(name) || HAN.test(name);
  const isTranslated = isName && HAN.test(known) !== HAN.test(name);
  const names = piecesOf(items.map((item) => item.name).join('\n'));
  const isReworded = isName && overlap(piecesOf(name), new Set([...said, ...names])).length > 0;
  if (isTranslated || isReworded) return undefined;
  return ask('product_id', items[0] || !isName ? choices(items) : [{ label: given, value: given }]);
}

/** "A10" is not in "A100", though "a 100" and "A-100" are. */
function isWholeIn(known: string, code: string): boolean {
  return new RegExp(`(?<![a-z])${[...code].join('[ -]?')}(?!\\d)`).test(known);
}

const MOVEMENTS = ['add_inventory', 'remove_inventory', 'move_inventory', 'write_off', 'count_inventory'];

/** A plan is not a movement. If the model is right after all, one click goes on. */
function doubtAboutIntent({ text, figures }: Request, tool: Tool, { qty }: Args): Question | undefined {
  const sources = figures.filter(({ readings }) => readings.includes(Number(qty)));
  if (!MOVEMENTS.includes(tool.name) || !sources[0] || !sources.every((one) => isUncertain(text, one)))
    return undefined;
  return {
    question: words(
      'It sounds as if this has not happened yet, so I have not recorded it.',
      '听起来这件事还没有发生，所以我没有登记。',
    ),
    field: 'qty',
    options: [{ label: words('Record it now', '现在就登记'), value: String(qty) }],
  };
}
