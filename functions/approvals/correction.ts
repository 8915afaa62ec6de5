import type { Turn } from '../store/conversations.ts';
import { toCode } from '../warehouse/codes.ts';
import type { Call } from '../warehouse/view.ts';

const CORRECTING =
  /^\W*(no|nope|wait|sorry|oops|actually|correction)\b|\b(not|instead|meant|wrong|should be|make (it|that)|change (it|that))\b|不[对對是]|[错錯]了|改[成为為到]|[应應][该該]是|更正|[换換]成/i;
const ADDING = /\b(more|another|also|too|again|plus|and)\b|[再又还還也另]/i;

/**
 * The waiting proposal that a sentence corrects. Two cards for one item are common and both must live, so it takes
 * either the words of a correction, or a new figure for an item that this sentence does not name.
 */
export function correctedProposal(text: string, calls: readonly Call[], history: readonly Turn[]): string | undefined {
  const last = history.findLast(({ outcome }) => outcome !== 'asked' && outcome !== 'refused');
  if (!last?.proposal) return undefined;
  const pairs = calls.flatMap((call) =>
    last.calls.map((earlier) => ({
      tool: earlier.tool === call.tool,
      item: itemOf(call) !== '' && itemOf(earlier) === itemOf(call),
      named: toCode(text).includes(itemOf(call)),
    })),
  );
  const corrects = CORRECTING.test(text)
    ? pairs.some(({ tool, item }) => tool || item)
    : !ADDING.test(text) && pairs.some(({ tool, item, named }) => tool && item && !named);
  return corrects ? last.proposal : undefined;
}

function itemOf({ args }: Call): string {
  return typeof args === 'object' && args && 'product_id' in args ? toCode(String(args.product_id ?? '')) : '';
}
