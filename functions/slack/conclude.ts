import { resume } from '../approvals/resume.ts';
import { shortHash } from '../runtime/hash.ts';
import { enqueue } from '../runtime/queue.ts';
import type { CardAddress } from '../store/proposals.ts';
import type { Proposal } from '../warehouse/proposal.ts';
import { refreshById, refreshCards } from './cards.ts';
import { alertLowStock, tellRequester } from './notices.ts';
import type { Run } from './run.ts';

/** Slack allows about 50 edits a minute. */
const PROGRESS_EVERY_MS = 3000;

/**
 * Everything that follows a decision: the remaining batches, the cards and the notices. Each part is safe to
 * repeat. False when the clicked card could not be edited.
 */
export async function conclude(run: Run, decided: Proposal, clicked?: CardAddress): Promise<boolean> {
  let shownAtMs = Number.NEGATIVE_INFINITY;
  const onProgress = async (proposal: Proposal): Promise<void> => {
    if (run.now() - shownAtMs < PROGRESS_EVERY_MS) return;
    shownAtMs = run.now();
    // Progress is a courtesy, and must not hold the change up.
    await refreshCards(run, proposal, clicked).catch(() => undefined);
  };
  const proposal = await resume({ ...run, onProgress }, decided);
  if (proposal.state === 'applying') {
    await handOn(run, proposal.id, run.id, run.hops + 1);
    return true;
  }
  run.report.outcome = proposal.state;
  const shown = await refreshCards(run, proposal, clicked);
  await tellRequester(run, proposal);
  if (proposal.state !== 'applied') return shown;
  if (proposal.undoes) await refreshById(run, proposal.undoes);
  await alertLowStock(run, proposal);
  if (proposal.stepCount > 50 && proposal.digest.totals.item) {
    await (await import('../search/indexing.ts')).tidyIndex(run.table);
  }
  return shown;
}

/** Queues the rest of a proposal's life in the group of its buttons, so that it never runs beside a click. */
export function handOn(run: Run, proposal: string, id: string, hops = 0): Promise<void> {
  return enqueue(run.queue, {
    kind: 'proposal',
    proposal,
    id,
    hops,
    group: shortHash(proposal),
    receivedAtMs: Date.now(),
  });
}
