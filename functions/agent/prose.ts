import { codesIn, type Figure, figuresIn } from './figures.ts';
import { folded } from './request.ts';

const MAX_PROSE_CHARS = 1200;

const LINK_OR_PING = /:\/\/|\bwww\.|\b[a-z\d-]{2,}\.[a-z]{2,}\b|mailto:|<[!@#]|@(here|channel|everyone)/;
/** A call that the server failed to parse. */
const MARKUP = /<\/?(tool|function|\|)|[{[]\s*"|\b[a-z]+_[a-z_]+\b/;
const DONE =
  'added|removed|updated|recorded|booked|logged|moved|transferred|created|cancell?ed|approved|applied|adjusted|deducted|' +
  'saved|processed|completed|undone|reversed|changed|granted|submitted|placed|issued|restocked|written off';
/** Only a receipt may say that something happened. */
const CLAIM = new RegExp(
  [
    String.raw`\b(done|all set|success\w*|taken care of)\b|[✅✔☑]`,
    String.raw`(^|[.!,:;—-] ?|\b(i|ive|we|weve|have|has|been|was|were|is|are|now|just) )(${DONE})\b`,
    String.raw`\b(i|ive|i have|been) (just )?(shipped|received|set|put|sent)\b|\b(${DONE})[.!]*$|\bnow (has|have|at|stands)\b|\bis now\b`,
    '已经?[^,。?]{0,20}(入库|出库|完成|添加|增加|减少|扣|更新|记录|登记|移|创建|新建|取消|批准|撤销|修改|调整|处理|提交|报损|执行|保存)',
    '成功|搞定|完毕|(入库|出库|操作|处理)完成|[办弄做改加理记库]好了|已(为|帮|给)[你您]',
  ].join('|'),
  'm',
);
const DAY =
  /\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|june|july|august|september|october|november|december|tomorrow|tonight|next (?:week|month)|(?:few|several|couple of) (?:business |working )?(?:days|weeks))\b|[明后]天|(?:周|星期|礼拜)[一二三四五六日天末]|下个?(?:周|月)|月[底初]|[一二两三四五六七八九十几]个?(?:天|周|工作日|小时)|\d+(?:[-/]\d+){1,2}|\d+ ?(?:business |working )?(?:days?|weeks?|天|个工作日)/g;

const ASKS_OR_DENIES = /\?|\b(?:no|not|cannot|cant|couldnt|dont|unable)\b|[没不无未]|请/;

/** Folded text. */
export interface Sources {
  /** What the tools returned. */
  seen: string;
  /** That, and the conversation. */
  known: string;
}

/** The model's words if they are fit to show: no link, no claim, and a source for every figure, code and day. */
export async function checkedProse(prose: string, { seen, known }: Sources): Promise<string | undefined> {
  const text = await folded(prose);
  if (!text || text.length > MAX_PROSE_CHARS) return undefined;
  if ([LINK_OR_PING, MARKUP, CLAIM].some((pattern) => pattern.test(text))) return undefined;
  // The numbers of a list, and 一个 as "a", state nothing.
  const sentences = text.replace(/^\d[.)] |哪一|一[个件种条张]/gm, ' ').split(/(?<=[?!。\n]|\. )/);
  // A question may quote the person. A figure stated as a fact, and what it is stated of, must come from a tool.
  const isFit = (sentence: string): boolean =>
    hasSource(sentence, statedIn(sentence).length > 0 && !ASKS_OR_DENIES.test(sentence) ? seen : known);
  return sentences.every(isFit) ? prose : undefined;
}

function statedIn(text: string): Figure[] {
  return figuresIn(text).filter(({ firm }) => firm);
}

function hasSource(sentence: string, source: string): boolean {
  const values = new Set(statedIn(source).flatMap(({ readings }) => readings));
  return (
    statedIn(sentence).every(({ value }) => values.has(value)) &&
    [...codesIn(sentence), ...(sentence.match(DAY) ?? [])].every((said) => source.includes(said))
  );
}
