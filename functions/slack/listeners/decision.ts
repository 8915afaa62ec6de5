import { approve, reject } from '../../approvals/decide.ts';
import { getProposal, latestProposal } from '../../store/proposals.ts';
import { openRecords } from '../../store/records.ts';
import { words } from '../../warehouse/words.ts';
import { proposalMessage, refreshCards } from '../cards.ts';
import { conclude } from '../conclude.ts';
import { post } from '../deliver.ts';
import type { Run } from '../run.ts';
import { contextOf, decline, inLanguage, NO_ACCESS } from '../visit.ts';
import { DEAD_BUTTON, type Press } from './click.ts';
import { publishHome } from './home.ts';

const ALREADY_DECIDED = words(
  'This was already decided, so your click changed nothing.',
  '该申请已经处理过了，这次点击没有任何影响。',
);

/** Approve or Reject. */
export async function onDecision(run: Run, press: Press): Promise<void> {
  const { action, origin, card } = press;
  const id = press.isOnCard ? press.id : undefined;
  const [known, stored] = await Promise.all([
    contextOf(run, origin.user, { fresh: true }),
    id === undefined ? undefined : getProposal(run.records, id),
  ]);
  const isOwn = stored?.proposal.requester === origin.user;
  const context = inLanguage(known, isOwn ? stored.proposal.language : undefined);
  const visit = { run, origin, context };
  // A click that has committed is seen through on its next delivery, even if its sender has lost their role since.
  const hasDecided = stored?.proposal.decision?.request === run.id;
  if (context.person.role === 'none' && !hasDecided) return decline(visit, NO_ACCESS);
  const verdict = id === undefined ? undefined : await (action === 'approve' ? approve : reject)(context, id);
  if (!verdict || verdict.outcome === 'unknown') return decline(visit, DEAD_BUTTON);
  if (verdict.outcome === 'forbidden') return decline(visit, verdict.refusal.reason);

  const { proposal } = verdict;
  if (verdict.outcome === 'already_decided') {
    await refreshCards(run, proposal, card);
    await decline(visit, ALREADY_DECIDED);
  } else if (!(await conclude(run, proposal, card))) {
    // The card was deleted or is locked, and the person must still learn what happened.
    const latest = await latestProposal(run.table, proposal.id);
    await post(run.slack, origin.user, proposalMessage(latest ?? proposal));
  }
  // What this request has read is from before the decision.
  if (!origin.channel) await publishHome({ ...run, records: openRecords(run.table) }, origin.user);
}
