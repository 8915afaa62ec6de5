import type { Figure } from './figures.ts';

// What the words around a figure say happened. A hint for the model and a reason to ask, never a decision.

const CLAUSE_END = /[,;.!?。\n](?!\d)|\bbut\b/g;
const PLANNED =
  /\b(?:gonna|going to|about to|planning|plan to|might|maybe|will|ill|expect\w*|tomorrow|next (?:week|month))\b|明天|后天|下周|下个?月|打算|准备|计划|预计|可能|待会|等会|一会/;
const ASKED =
  /^\s*(?:did|have (?:we|you|they)|has|was|were|who|when|do we|are there|is there)\b|是不是|有没有|了[吗没么]|够不够|够吗/;
const FORBIDDEN = /\b(?:dont|do not|never)\b|不要|(?<![分类区特级性])别/;

const IN =
  /\b(?:arriv\w+|rec[ei]+v\w+|came|deliver\w+|restock\w*|add|book\w* (?:\w+ ){0,3}in|into stock)\b|到货|[到来进]了|新进|入库|进货|收到/;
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

type Cue = [words: RegExp, tool: string];

/** For a message that names an order. */
const ORDER_CUES: Cue[] = [
  [/\b(?:back|return\w*)\b|退/, 'return_order'],
  [/\b(?:cancel\w*|change|amend|make)\b|取消|改/, 'change_order'],
  [/\b(?:fill|pick\w*|enough)\b|够|拣/, 'pick_order'],
  [/\b(?:how much|total|amount|worth|status|when|where)\b|多少钱|金额|状态|什么时候|哪/, 'query_order_amount'],
  [/\b(?:ship|send|dispatch|here|arrived|came|received?)\b|发|到了|到货|收货/, 'fulfil_order'],
];
/** For one that names no order and moves nothing. */
const OTHER_CUES: Cue[] = [
  [/\b(?:excel|csv|spreadsheet|export)\b|导/, 'export_data'],
  [/\b(?:undo|revert)\b|撤/, 'undo'],
  [/\b(?:who|history|movements?|lot \w*\d)|谁|记录|流水/, 'get_history'],
  [/\b(?:restock|low|to (?:re)?order)\b|补货(?!点)|缺货/, 'get_report {"report": "low"}'],
  [/\bexpir|[临过到]期/, 'get_report {"report": "expiring"}'],
  [/^\D*(?:\btoday\b|今天)\D*$/, 'get_report {"report": "brief"}'],
  [/(?:\b(?:buy|po)\b|[向找跟].*订|采购(?!单)).*\d/, 'create_order {"kind": "purchase"}'],
  [/(?:\b(?:wants|ordered)\b|订(?!单)|(?<![需想我不])要(?=\d)).*\d/, 'create_order {"kind": "sales"}'],
];

export function cuedTool(text: string, namesOrder: boolean): string | undefined {
  return (namesOrder ? ORDER_CUES : OTHER_CUES).find(([words]) => words.test(text))?.[1];
}

export function clauseOf(text: string, { index }: Figure): string {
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
