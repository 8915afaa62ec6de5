import { type CardAddress, cardRow, cardsOf, latestProposal } from '../store/proposals.ts';
import { putRows } from '../store/table.ts';
import { checkApprover, type Proposal } from '../warehouse/proposal.ts';
import type { Person } from '../warehouse/roles.ts';
import { type Message, messageOf } from './blocks.ts';
import { deliver, post, unlessRefused, update } from './deliver.ts';
import { proposalCards } from './proposal-card.ts';
import type { Run } from './run.ts';
import { alertChannelOf, managersOf } from './staff.ts';
import type { Visit } from './visit.ts';

// A proposal can be on show in several places. Each is remembered, so that all of them end as its receipt.

export function proposalMessage(proposal: Proposal): Message {
  return messageOf(proposalCards(proposal), proposal.language);
}

/** Posts a proposal's card, and a copy for those who can approve it when the asker cannot. */
export async function showProposal(visit: Visit, proposal: Proposal): Promise<CardAddress | undefined> {
  const { run, origin, context } = visit;
  const message = proposalMessage(proposal);
  const delivery = { private: proposal.private, lasting: true };
  // The card may be up already, from a delivery that died before it had finished.
  const earlier = run.isRetry ? await cardsOf(run.table, proposal.id) : [];
  const own = earlier.length > 0 ? undefined : await deliver(run.slack, origin, message, proposal.language, delivery);
  if (own) await putRows(run.table, [cardRow(proposal, own)]);
  if (proposal.state === 'pending' && checkApprover(proposal, context.person, context.settings)) {
    await copyToApprovers(visit, proposal, own ? [own] : earlier);
  }
  // Someone may have decided while the cards were on their way.
  const latest = (await latestProposal(run.table, proposal.id)) ?? proposal;
  if (latest.state !== 'pending') await refreshCards(run, latest);
  if (proposal.replaces) await refreshById(run, proposal.replaces);
  return own ?? earlier[0];
}

async function copyToApprovers({ run, context }: Visit, proposal: Proposal, shown: CardAddress[]): Promise<void> {
  const channel = proposal.private ? undefined : await alertChannelOf(run, context.settings);
  const mayApprove = (person: Person): boolean => !checkApprover(proposal, person, context.settings);
  // Copies go out in order, so a second try carries on where the first stopped.
  const targets = channel ? [channel] : (await managersOf(run, mayApprove)).slice(shown.length - 1).map(({ id }) => id);
  const message = proposalMessage(proposal);
  for (const target of targets.filter((one) => !shown.some((card) => card.channel === one))) {
    const copy = await unlessRefused(post(run.slack, target, message));
    if (copy) await putRows(run.table, [cardRow(proposal, copy)]);
  }
}

/** Makes every card show the proposal as it is. False when `clicked` could not be edited. */
export async function refreshCards(run: Run, proposal: Proposal, clicked?: CardAddress): Promise<boolean> {
  const message = proposalMessage(proposal);
  const isClicked = ({ channel, ts }: CardAddress): boolean => channel === clicked?.channel && ts === clicked.ts;
  const listed = cardsOf(run.table, proposal.id).then(async (saved) => {
    // A card whose post Slack never acknowledged becomes known when it is pressed.
    if (clicked && !saved.some(isClicked)) await putRows(run.table, [cardRow(proposal, clicked)]);
    await allEnded(saved.filter((card) => !isClicked(card)).map((card) => update(run.slack, card, message)));
    return true;
  });
  const [shown] = await allEnded([clicked && update(run.slack, clicked, message), listed]);
  // A later batch or an undo may have had its edits made first, and these have then overwritten them.
  const mayMoveOn = proposal.state === 'applying' || (proposal.state === 'applied' && !proposal.undoneBy);
  const latest = mayMoveOn ? await latestProposal(run.table, proposal.id) : undefined;
  const isBehind = latest && (latest.state !== proposal.state || latest.undoneBy);
  return isBehind ? refreshCards(run, latest, clicked) : shown !== false;
}

/** Fails only once all have ended, so that no edit is left on its way to land after a newer one. */
async function allEnded<T>(calls: T[]): Promise<Awaited<T>[]> {
  await Promise.allSettled(calls);
  return Promise.all(calls);
}

export async function refreshById(run: Run, id: string): Promise<void> {
  const proposal = await latestProposal(run.table, id);
  if (proposal) await refreshCards(run, proposal);
}
