import { settle } from '../../approvals/settle.ts';
import { conversationKey, conversationRow, readConversation } from '../../store/conversations.ts';
import { getProposal } from '../../store/proposals.ts';
import { type Buttons, isDone, readButtons } from '../../store/requests.ts';
import { runCalls } from '../../tools/registry.ts';
import type { Proposal } from '../../warehouse/proposal.ts';
import { words } from '../../warehouse/words.ts';
import { messageOf } from '../blocks.ts';
import { respond } from '../client.ts';
import { reply } from '../reply.ts';
import type { Run } from '../run.ts';
import { contextOf, decline, inLanguage, NO_ACCESS } from '../visit.ts';
import { DEAD_BUTTON, type Press, withRoom } from './click.ts';

const NOT_YOURS = words('Only the person who asked can choose.', '只有提出请求的人可以选择。');
const ANSWERED = words('You have answered this already.', '这个问题你已经回答过了。');

/** Whichever choice is pressed, and however often, a question has one answer. */
export function answerIdOf(question: string): string {
  return `answer ${question}`;
}

/** Every other button. It runs stored calls as the clicker, through the same registry as a message. */
export async function onFollowUp(run: Run, press: Press): Promise<void> {
  const { action, id = '', origin: near } = press;
  const { records } = run;
  const [known, where, saved, stored] = await Promise.all([
    contextOf(run, near.user),
    withRoom(run, near),
    readButtons(records, id, run.now()),
    getProposal(records, id),
  ]);
  const buttons = saved ?? (stored && press.isOnCard ? buttonsOf(stored.proposal) : undefined);
  const requestId = saved?.askedOf ? answerIdOf(id) : run.id;
  const context = { ...inLanguage(known, buttons?.language), requestId };
  const origin = { ...where, thread: where.thread ?? buttons?.thread, startsThread: !where.thread };
  const visit = { run, origin, context };
  const calls = buttons?.actions.find((one) => one.action === action)?.calls;
  if (context.person.role === 'none') return decline(visit, NO_ACCESS);
  if (!buttons || !calls) return decline(visit, DEAD_BUTTON);
  const askedOf = action === 'undo' || action === 'lines' ? undefined : buttons.askedOf;
  if (askedOf && askedOf !== origin.user) return decline(visit, NOT_YOURS);

  const talk = conversationKey(origin.user, origin.channel ?? '', origin.thread);
  const [done, history] = await Promise.all([isDone(records, requestId), readConversation(records, talk, run.now())]);
  if (done) return requestId === run.id ? undefined : decline(visit, ANSWERED);
  const answer = await settle(context, await runCalls(context, calls), askedOf && buttons.replaces);
  const turn = { text: history.at(-1)?.text ?? '', calls, outcome: answer.outcome, proposal: answer.proposal?.id };
  await reply(visit, answer, () =>
    saved?.askedOf ? [conversationRow(talk, history.slice(0, -1), turn, run.now())] : [],
  );
  if (saved?.askedOf && origin.responseUrl) {
    const { text, blocks } = messageOf([{ notes: [`☑️ ${press.label}`] }], context.language);
    await respond(origin.responseUrl, { text, blocks, replace_original: true }).catch(() => undefined);
  }
}

/** A proposal's card carries the proposal's id on all of its buttons. */
function buttonsOf({ id, state, language, requester, preface }: Proposal): Buttons {
  return {
    language,
    askedOf: requester,
    replaces: id,
    actions: [
      { action: 'undo', calls: [{ tool: 'undo', args: { change: id } }] },
      { action: 'lines', calls: [{ tool: 'list_change', args: { change: id } }] },
      ...((state === 'pending' && preface?.buttons) || []),
    ],
  };
}
