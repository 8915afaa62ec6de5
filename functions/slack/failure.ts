import type { BlockButtonAction, SlashCommand } from '@slack/bolt';
import { proposalIdOf } from '../approvals/propose.ts';
import type { ProposalJob, SlackJob } from '../runtime/job.ts';
import { getProposal } from '../store/proposals.ts';
import type { Proposal } from '../warehouse/proposal.ts';
import { type Words, words } from '../warehouse/words.ts';
import { messageOf } from './blocks.ts';
import { refreshById, refreshCards } from './cards.ts';
import { type Origin, tell } from './deliver.ts';
import { languageOf } from './incoming.ts';
import { type Press, pressOf } from './listeners/click.ts';
import { commandOrigin } from './listeners/command.ts';
import { answerIdOf } from './listeners/follow-up.ts';
import { type Envelope, requestOf } from './listeners/message.ts';
import type { Run } from './run.ts';

const UNCHANGED = words(
  'Something went wrong, and I could not finish that. Nothing was changed. Please try again.',
  '出了点问题，没能完成你的请求。未做任何更改，请重试。',
);
const APPLIED = words(
  'Your change was applied, but I could not finish telling everyone.',
  '你的变更已经执行，但通知没能全部发出。',
);
const PART_APPLIED = words(
  'Something went wrong, and your change is applied in part. I will carry on by myself within half an hour.',
  '出了点问题，你的变更只执行了一部分。我会在半小时内自动继续。',
);
const UNKNOWN = words(
  'Something went wrong, and I cannot tell whether the change was applied. Press Approve again later: it never applies twice.',
  '出了点问题，暂时无法确认变更是否已执行。请稍后再点一次“批准”，不会重复执行。',
);

interface Sender {
  origin?: Origin;
  text?: string;
  approving?: string;
  press?: Press;
}

/** A job's last delivery does no work, and only tells its sender whether anything changed. */
export async function tellOfFailure(run: Run, job: SlackJob | ProposalJob): Promise<void> {
  const sender: Sender = job.kind === 'slack' ? senderOf(job.body) : { approving: job.proposal };
  const { origin, text = '', approving } = sender;
  const found = approving ? await getProposal(run.records, approving).catch(() => 'unreadable' as const) : undefined;
  const proposal = found === 'unreadable' ? undefined : found?.proposal;
  const approver = proposal?.state === 'applying' || proposal?.state === 'applied' ? proposal.decision?.by : undefined;
  const to = origin ?? (approver ? ({ user: approver, room: 'direct' } as const) : undefined);
  const said = found === 'unreadable' ? UNKNOWN : stateOf(proposal);
  const language = proposal?.language ?? languageOf(text);
  const lines = language ? [['⚠️ ', said]] : [`⚠️ ${said.en}`, said.zh];
  if (to) await tell(run.slack, to, messageOf([{ lines }], language ?? 'en'));
  await mendCards(run, sender);
}

/** The job may have decided, undone or replaced a proposal, and failed before its cards were edited. */
async function mendCards(run: Run, { approving, press }: Sender): Promise<void> {
  const pressed = press?.isOnCard ? press.id : undefined;
  const requests = press?.id ? [run.id, answerIdOf(press.id)] : [run.id];
  for (const id of new Set([approving, pressed, ...requests.map(proposalIdOf)])) {
    const proposal = id === undefined ? undefined : (await getProposal(run.records, id))?.proposal;
    if (!proposal) continue;
    if (proposal.state !== 'pending') await refreshCards(run, proposal, id === pressed ? press?.card : undefined);
    for (const other of [proposal.undoes, proposal.replaces]) if (other) await refreshById(run, other);
  }
}

function stateOf(proposal: Proposal | undefined): Words {
  if (proposal?.state === 'applying') return PART_APPLIED;
  return proposal?.state === 'applied' ? APPLIED : UNCHANGED;
}

function senderOf(body: SlackJob['body']): Sender {
  if (typeof body.command === 'string') return { origin: commandOrigin(body as SlashCommand), text: String(body.text) };
  if (body.type === 'block_actions') {
    const press = pressOf(body as unknown as BlockButtonAction);
    return { origin: press.origin, approving: press.action === 'approve' ? press.id : undefined, press };
  }
  const envelope = body as unknown as Envelope;
  // App Home has no channel, so its failure is told in a direct message.
  if (!envelope.event.ts) return { origin: { user: envelope.event.user ?? '', room: 'direct' } };
  const request = requestOf(envelope);
  return { origin: request, text: request.text };
}
