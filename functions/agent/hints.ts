import type { Turn } from '../store/conversations.ts';
import { cuedTool, isUncertain, movementOf } from './intent.ts';
import { spareFigures } from './loose-ends.ts';
import type { Request } from './request.ts';

const MAX_NAME_CHARS = 80;
const ORDER_NUMBER = /(?:\b(?:is|of|for|on) order|订单) ?#?\d/;
const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)';
/** Tools read "friday" and 昨天 themselves. These the model has to turn into a date. */
const NEEDS_TODAY = new RegExp(
  String.raw`\d/\d|\d(?:st|nd|rd|th)\b|\b${MONTH}[a-z]* \d|\d ${MONTH}|\b(?:days|weeks?|months?|years?|date)\b|[月年]|天[后前内]|[上下本这]周|\d号`,
);

export function needsToday(text: string): boolean {
  return NEEDS_TODAY.test(text);
}

/** What code found in the message, as lines to put after it. */
export function hintsFor(request: Request, last: Turn | undefined, today: string): string[] {
  const { text, items, shelves, lot, orders, figures } = request;
  const hints = {
    // A model that is shown several tapes picks one. Left with the person's word, it lets the tool ask.
    items: items.flatMap(({ sku, name, isAmbiguous }) =>
      isAmbiguous ? [] : `${sku} (${name.slice(0, MAX_NAME_CHARS)})`,
    ),
    locations: shelves,
    order_id: orders.map(({ id, kind }) => `${id} (${kind} order)`),
    lot: lot ? [lot] : [],
    numbers: figures.flatMap(({ firm, said, value }) => (firm && /[^\d.,]/.test(said) ? `${said}=${value}` : [])),
    today: needsToday(text) ? [today] : [],
    probably: likelyTools(request, last),
  };
  return Object.entries(hints).flatMap(([key, values]) => (values[0] ? `[${key}: ${values.join(', ')}]` : []));
}

function likelyTools(request: Request, last: Turn | undefined): string[] {
  const { text, items, orders, figures } = request;
  const stated = figures.filter((figure) => figure.firm && !isUncertain(text, figure));
  const moves = stated.flatMap((figure) => (orders[0] ? [] : (movementOf(text, figure) ?? [])));
  const cued = moves[0] ? moves : [cuedTool(text, orders.length > 0 || ORDER_NUMBER.test(text)) ?? []].flat();
  if (cued[0] || orders[0] || (last?.outcome !== 'asked' && last?.outcome !== 'proposed')) return [...new Set(cued)];
  // A figure on its own, or an apology, answers or corrects the turn before.
  const goesOn = (stated[0] && !items[0]) || /\b(?:sorry|meant|not|wrong)\b|不对|不是|错/.test(text);
  const [call, other] = last.calls;
  if (!goesOn || !call || other) return [];
  const [figure, second] = spareFigures(request, '');
  const changed = {
    ...(figure && !second && { qty: figure.value }),
    ...(items.length === 1 && { product_id: items[0]?.sku }),
  };
  return Object.keys(changed)[0]
    ? [`${call.tool} ${JSON.stringify({ ...(call.args as object), ...changed })}`]
    : [call.tool];
}
