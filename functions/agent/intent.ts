import type { Figure } from './figures.ts';

// What the words around a figure say happened. A hint for the model and a reason to ask, never a decision.

const CLAUSE_END = /[,;.!?。\n](?!\d)|\bbut\b/g;
const PLANNED =
  /\b(?:gonna|going to|about to|planning|plan to|might|maybe|will|ill|expect\w*|tomorrow|next (?:week|month))\b|明天|后天|下周|下个?月|打算|准备|计划|预计|可能|待会|等会|一会/;
const ASKED =
  /^\s*(?:did|have (?:we|you|they)|has|was|were|who|when|do we|are there|is there)\b|是不是|有没有|了[吗没么]|够不够|够吗/;
const FORBIDDEN = /\b(?:dont|do not|never)\b|不要|(?<![分类区特级性])别/;

const IN =
  /\b(?:arriv\w+|rec[ei]+v\w+|came|deliver\w+|restock\w*|add|(?:book|check|put)\w* (?:\w+ ){0,3}in(?:to stock)?$)\b|到货|[到来进]了|新进|入库|进货|收到/;
const OUT =
  /\b(?:t(?:ook|aken?)|used?|sold|issued?|grabbed|consumed|remove|went out)\b|领|拿|用[了掉]|卖[了出掉]|出[库货了]|消耗/;

/** The first that fits wins: "took 3 broken ones" is a write-off. */
const MOVEMENT_WORDS = new Map([
  [
    'write_off',
    /\b(?:broken?|damaged?|crushed|smashed|ruined|scrap\w*|spoil\w+|lost|write off)\b|坏|报[损废]|破|碎|丢/,
  ],
  ['count_inventory', /\b(?:counted|stocktake|left|remain\w*)\b|盘[了点]|[还只]剩|实际|数了/],
  ['move_inventory', /\b(?:mv|moved?|shift\w*|transfer\w*|relocate\w*)\b|[挪搬移]|调拨/],
  ['remove_inventory', OUT],
  ['add_inventory', IN],
]);
const ORDER_WORDS = /\b(?:orders?|[ps]o|ship\w*|back|return\w*)\b|单|订|退|发货/;

function clauseOf(text: string, { index }: Figure): string {
  const ends = [...text.matchAll(CLAUSE_END)].map((end) => end.index);
  const start = (ends.findLast((end) => end < index) ?? -1) + 1;
  return text.slice(
    start,
    ends.find((end) => end > index),
  );
}

/** Whether the clause around a figure is a plan, a question or a "don't", and so reports nothing that happened. */
export function isUncertain(text: string, figure: Figure): boolean {
  // What the goods are for may well lie ahead: "took 5 for tomorrow's job".
  const main = clauseOf(text, figure).replace(
    /\b(?:for|expir\w*|exp|due)\b.*|[给供].*?用|[明后]天(?:要?用|过期|到期)/,
    '',
  );
  return [PLANNED, ASKED, FORBIDDEN].some((pattern) => pattern.test(main));
}

export function speaksOfOrders(text: string): boolean {
  return ORDER_WORDS.test(text);
}

/** "Handle this" says that something is wanted, but not what. */
export function hasVagueVerb(text: string): boolean {
  return /\b(?:deal with|handle|sort out|take care of|see to|do something)\b|处理|[弄搞整]一?下|看着办/.test(text);
}

export function isMovement(tool: string): boolean {
  return MOVEMENT_WORDS.has(tool);
}

export function isMovementWord(word: string): boolean {
  return word.length <= 2 && [...MOVEMENT_WORDS.values()].some((pattern) => pattern.test(word));
}

/** The tool that the words around a figure point to, when they point one way. */
export function movementOf(text: string, figure: Figure): string | undefined {
  if (speaksOfOrders(text) || isUncertain(text, figure)) return undefined;
  const own = clauseOf(text, figure);
  const fitting = (words: string): string[] =>
    [...MOVEMENT_WORDS].flatMap(([tool, pattern]) => (pattern.test(words) ? tool : []));
  const tools = fitting(own)[0] ? fitting(own) : fitting(text);
  return tools.includes('add_inventory') && tools.length > 1 ? undefined : tools[0];
}
