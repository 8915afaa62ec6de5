import { type CallResult, isAnswer, isDraft, isQuestion, type Tool } from '../tools/tool.ts';
import { toCode } from '../warehouse/codes.ts';
import { codesIn, type Figure, figuresIn, operandsOf, resultsOf } from './figures.ts';
import { isUncertain } from './intent.ts';
import { folded, piecesOf, type Request, textOf } from './request.ts';

// Whether the model needs another turn. A wrong "yes" costs a call; a wrong "no" leaves a request half done.

/** A figure that is there for contrast or as a label: "not 50", "80 of 100", "line 2", 二号线. */
const ASIDE_BEFORE = /(?:\b(?:not|of|than|line|room|dock|bay|truck|says?|said)|不是|账上|第) ?#?$/;
const ASIDE_AFTER = /^ ?(?:[号线楼点月日年天:/-]|车间|(?:st|nd|rd|th|am|pm|days?|weeks?|months?)\b)/;
/** What is to be done hangs on a look-up. */
const LEADS_ON =
  /\b(?:if|unless|then|otherwise|all (?:of|the|our)|everything|whatever|the rest|half|top (?:it )?up|why|enough)\b|如果|要是|的话|否则|然后|就|全部|全都|所有|一半|补到|补足|清[空零]|为什么/;
const SECOND_ASK =
  /(?:\b(?:and|also|then|plus)|[,;.?]) (?:also |then )?(?:what|whats|show|list|tell|how|where|who|which|check|send|give|export|is|any)\b|顺便|然后|另外|并且|同时|[再并](?:帮我|给我)?(?:看|查|列|导|告诉)|[,;?。].*(?:哪些|多少|有啥|有什么)/;
/** Commands' verbs that are everyday nouns as well. */
const NOUNS = new Set(['stock', 'order', 'orders', 'find', 'today', 'location', '库存', '订单', '今天', '库位']);

/** The figures of the message that no argument carries. */
export function spareFigures({ text, figures, items, earlier }: Request, argsText: string): Figure[] {
  const names = items.map(({ name }) => name.toLowerCase()).join('\n');
  const used = new Set([
    ...(argsText.match(/(?<![a-z\d.])[\d.]+/g) ?? []).map(Number),
    ...figuresIn(argsText).map(({ value }) => value),
  ]);
  const stated = [...figures, ...figuresIn(earlier)].flatMap(({ firm, value }) => (firm ? value : []));
  const worked = [...used].filter((value) => !stated.includes(value));
  const operands = worked.length > 0 ? operandsOf(stated) : [];
  return figures.filter(({ said, index, value, readings, firm }) => {
    const isOperand = operands.some(
      (other) => other !== value && resultsOf(value, other).some((one) => worked.includes(one)),
    );
    const after = text.slice(index + said.length);
    const isSize = /^[a-z]/.test(after) && names.includes(said + after.slice(0, 1));
    const isAside = ASIDE_BEFORE.test(text.slice(0, index)) || ASIDE_AFTER.test(after);
    return firm && !isSize && !isAside && !isOperand && !readings.some((one) => used.has(one));
  });
}

/** The items, codes and figures of the message that no call has dealt with. */
export async function looseEnds(request: Request, results: readonly CallResult[]): Promise<string[]> {
  const args = await folded(textOf(results.map(({ call }) => call.args)));
  const reached = await folded(
    textOf(
      results.map(({ result }) =>
        isAnswer(result) ? result.data : isDraft(result) ? result.steps : isQuestion(result) && result.options,
      ),
    ),
  );
  const lines = new Set(`${args}\n${reached}`.split('\n'));
  const touched = request.items.filter(({ sku }) => lines.has(sku.toLowerCase()));
  const names = touched.map(({ name }) => name.toLowerCase()).join('\n');
  const covered = piecesOf(`${args}\n${names}`);
  const items = request.items.filter((item) => {
    const hasRival = item.isAmbiguous && touched.some(({ said }) => said.join() === item.said.join());
    return !touched.includes(item) && !hasRival && !(item.said[0] && item.said.every((piece) => covered.has(piece)));
  });
  const codes = codesIn(request.text).filter(
    (code) =>
      !`${args}\n${names}`.includes(code.replace(/^[ps]o-?|\*\d+$/, '')) && !request.text.includes(`not ${code}`),
  );
  const figures = spareFigures(request, args).filter((figure) => !isUncertain(request.text, figure));
  const left = [
    ...items.map(({ sku, said, isAmbiguous }) => (isAmbiguous ? said.join(' ') : sku)),
    ...codes,
    ...figures.map(({ said }) => said),
  ];
  return [...new Set(left.map(toCode))];
}

/** Whether the words of the message ask for more than these calls, even with nothing named left over. */
export function asksForMore({ text }: Request, results: readonly CallResult[], tools: readonly Tool[]): boolean {
  const called = tools.filter(({ name }) => results.some(({ call }) => call.tool === name));
  if (results.length === 1 && SECOND_ASK.test(text)) return true;
  if (called.some(({ writes }) => writes) || !results.some(({ result }) => isAnswer(result))) return false;
  const verbs = tools
    .filter((tool) => !called.includes(tool))
    .flatMap(({ commands }) => commands.flatMap((command) => command.verbs))
    .filter((verb) => !NOUNS.has(verb));
  const words = new Set(text.match(/[a-z]{4,}/g));
  return (
    LEADS_ON.test(text) ||
    verbs.some((verb) => words.has(verb) || (/^\p{Script=Han}{2}/u.test(verb) && text.includes(verb)))
  );
}
