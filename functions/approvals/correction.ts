import type { Turn } from '../store/conversations.ts';
import { getProposal, readSteps, type StoredProposal } from '../store/proposals.ts';
import { type CallResult, isDraft, type ToolContext } from '../tools/tool.ts';
import { toCode } from '../warehouse/codes.ts';
import { type Step, skuOf } from '../warehouse/steps.ts';
import type { Call, View } from '../warehouse/view.ts';
import { words } from '../warehouse/words.ts';
import { type Reply, settle } from './settle.ts';

const CORRECTING =
  /^\W*(no|nope|wait|sorry|oops|actually|correction)\b|\b(not|instead|meant|wrong|should be|make (it|that)|change (it|that))\b|不[对對是]|[错錯]了|改[成为為到]|[应應][该該]是|更正|[换換]成/i;
const ADDING = /\b(more|another|also|too|again|plus|and)\b|[再又还還也另]/i;
const DROPPING = /\b(only|just|forget|drop|skip|without)\b|只|不要|去掉/i;

const KEPT = words('The other lines are kept from the card that this replaces.', '其余各行沿用被取代的那张卡片。');

/** Settles what the model made of a sentence. One that corrects the person's last card takes that card's place. */
export async function settleSentence(
  context: ToolContext,
  text: string,
  results: readonly CallResult[],
  history: readonly Turn[],
): Promise<Reply> {
  const calls = results.map(({ call }) => call);
  const id = correctedProposal(text, calls, history);
  const old = id === undefined ? undefined : await getProposal(context.records, id);
  const first = results.find(({ result }) => isDraft(result));
  if (!old || !first) return settle(context, results, old?.proposal.stepCount === 1 ? id : undefined);

  const steps = results.flatMap(({ result }) => (isDraft(result) ? result.steps : []));
  const { state, undoneBy, digest } = old.proposal;
  const isSameItem = digest.effects.some(({ item }) => item && steps.some((step) => skuOf(step) === item.sku));
  const isUndo = calls.some(({ tool }) => tool === 'undo');
  if (state === 'applied' && !undoneBy && isSameItem && !isUndo && CORRECTING.test(text)) {
    return { views: [tooLateView(old, calls)], outcome: 'asked' };
  }
  const kept = state === 'pending' && isSameItem && !DROPPING.test(text) ? await otherLines(context, old, steps) : [];
  const carried = kept.length > 0 ? [{ call: first.call, result: { steps: kept, notes: [KEPT] } }] : [];
  return settle(context, [...results, ...carried], id);
}

/**
 * Two cards for one item are common and both must live, so it takes either the words of a correction, or a new
 * figure for an item that this sentence does not name.
 */
function correctedProposal(text: string, calls: readonly Call[], history: readonly Turn[]): string | undefined {
  const [corrects, adds] = [CORRECTING.test(text), ADDING.test(text)];
  const last = history.findLast(({ outcome }) => outcome === 'proposed' || (outcome === 'answered' && !corrects));
  const isAbout = (call: Call, earlier: Call): boolean => {
    const [tool, item] = [earlier.tool === call.tool, itemOf(call) !== '' && itemOf(earlier) === itemOf(call)];
    if (corrects) return item ? !adds || !/^\W*(sorry|oops|wait|actually)\b/i.test(text) : tool && !adds;
    return !adds && tool && item && !toCode(text).includes(itemOf(call));
  };
  return calls.some((call) => last?.calls.some((earlier) => isAbout(call, earlier))) ? last?.proposal : undefined;
}

function itemOf({ args }: Call): string {
  return typeof args === 'object' && args && 'product_id' in args ? toCode(String(args.product_id ?? '')) : '';
}

/** "No, 15 not 50" is about one line of a list, and must not lose the rest. */
async function otherLines({ records }: ToolContext, old: StoredProposal, steps: readonly Step[]): Promise<Step[]> {
  const skus = new Set(steps.flatMap((step) => skuOf(step) ?? []));
  if (skus.size > 1) return [];
  const created = steps.find((step) => step.kind === 'order' && step.create);
  const others = (await readSteps(records, old, 0, old.proposal.stepCount)).filter(
    (step) => step.kind !== 'order' && !skus.has(skuOf(step) ?? ''),
  );
  if (!others.some(skuOf)) return [];
  const moved = (step: Step): Step =>
    step.kind === 'add_line' && created?.kind === 'order' ? { ...step, order: created.order } : step;
  return others.map(moved);
}

function tooLateView({ proposal }: StoredProposal, calls: Call[]): View {
  return {
    lines: [
      words(
        'The earlier change is already applied. To correct it, undo it and then send the right one.',
        '之前那笔已经执行了。要更正，请先撤销，再发送正确的。',
      ),
    ],
    buttons: [
      {
        action: 'choose_0',
        label: words('Undo the earlier one', '撤销之前那笔'),
        calls: [{ tool: 'undo', args: { change: proposal.id } }],
      },
      { action: 'choose_1', label: words('No, this is another', '不，这是另一笔'), calls },
    ],
    asks: true,
  };
}
