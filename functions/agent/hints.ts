import type { Turn } from '../store/conversations.ts';
import { isUncertain, movementOf } from './intent.ts';
import type { Request } from './request.ts';

const MAX_NAME_CHARS = 80;
const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)';
/** Tools read "friday" and 昨天 themselves. These the model has to turn into a date. */
const NEEDS_TODAY = new RegExp(
  String.raw`\d/\d|\d(?:st|nd|rd|th)\b|\b${MONTH}[a-z]* \d|\d ${MONTH}|\b(?:days|weeks?|months?|years?|date)\b|[月年]|天[后前内]|[上下本这]周|\d号`,
);

/** What code found in the message, as lines to put after it. */
export function hintsFor(request: Request, last: Turn | undefined, today: string): string[] {
  const { text, items, shelves, orders, figures } = request;
  const hints = {
    // A model that is shown several tapes picks one. Left with the person's word, it lets the tool ask.
    items: items.flatMap(({ sku, name, isAmbiguous }) =>
      isAmbiguous ? [] : `${sku} (${name.slice(0, MAX_NAME_CHARS)})`,
    ),
    locations: shelves,
    order_id: orders.map(({ id, kind }) => `${id} (${kind} order)`),
    numbers: figures.flatMap(({ firm, said, value }) => (firm && /[^\d.,]/.test(said) ? `${said}=${value}` : [])),
    today: NEEDS_TODAY.test(text) ? [today] : [],
    probably: orders[0] ? [] : likelyTools(request, last),
  };
  return Object.entries(hints).flatMap(([key, values]) => (values[0] ? `[${key}: ${values.join(', ')}]` : []));
}

function likelyTools({ text, items, figures }: Request, last: Turn | undefined): string[] {
  const stated = figures.filter((figure) => figure.firm && !isUncertain(text, figure));
  const named = stated.flatMap((figure) => movementOf(text, figure) ?? []);
  // A figure on its own answers, or corrects, the turn before.
  const goesOn = !named[0] && stated[0] && !items[0] && (last?.outcome === 'asked' || last?.outcome === 'proposed');
  return [...new Set(goesOn ? last.calls.map(({ tool }) => tool) : named)];
}
