import type { Figure } from './figures.ts';

const CLAUSE_END = /[,;.!?。\n](?!\d)|\bbut\b/g;
const PLANNED =
  /\b(?:gonna|going to|about to|planning|plan to|might|maybe|will|ill|expect\w*|tomorrow|next (?:week|month))\b|明天|后天|下周|下个?月|打算|准备|计划|预计|可能|待会|等会|一会/;
const ASKED =
  /^\s*(?:did|have (?:we|you|they)|has|was|were|who|when|do we|are there|is there)\b|是不是|有没有|了[吗没么]|够不够|够吗/;
const FORBIDDEN = /\b(?:dont|do not|never)\b|不要|先?别/;

/** Whether the clause around a figure is a plan, a question or a "don't", and so reports nothing that happened. */
export function isUncertain(text: string, { index }: Figure): boolean {
  const ends = [...text.matchAll(CLAUSE_END)].map((end) => end.index);
  const clause = text.slice(
    (ends.findLast((end) => end < index) ?? -1) + 1,
    ends.find((end) => end > index),
  );
  // What the goods are for may well lie ahead: "took 5 for tomorrow's job".
  const main = clause.replace(/\b(?:for|expir\w*|exp|due)\b.*|[给供].*?用|[明后]天(?:要?用|过期|到期)/, '');
  return [PLANNED, ASKED, FORBIDDEN].some((pattern) => pattern.test(main));
}
