import { proposalIdOf } from '../../approvals/propose.ts';
import { conversationKey, conversationRow, readConversation, type Turn } from '../../store/conversations.ts';
import { getProposal } from '../../store/proposals.ts';
import { isDone } from '../../store/requests.ts';
import { parseCommand } from '../../tools/command.ts';
import { readAhead } from '../../tools/shortcut.ts';
import type { Tool } from '../../tools/tool.ts';
import { type Language, words } from '../../warehouse/words.ts';
import type { Origin, Room } from '../deliver.ts';
import { languageOf } from '../incoming.ts';
import { reply } from '../reply.ts';
import type { Run } from '../run.ts';
import type { Understood } from '../understand.ts';
import { contextOf, decline, inLanguage, NO_ACCESS, type Visit } from '../visit.ts';

/** About 400 lines of a list. Longer ones come as a file. */
const MAX_TEXT = 12_000;

const TOO_LONG = words(
  `That is over ${MAX_TEXT} characters. Send a long list as a CSV or XLSX file. Nothing was changed.`,
  `消息超过 ${MAX_TEXT} 个字符。较长的清单请以 CSV 或 XLSX 文件发送。未做任何更改。`,
);

export interface Request extends Omit<Origin, 'room'> {
  channel: string;
  room: Room | Promise<Room>;
  text: string;
}

/** What messages and commands share: who asked, whether it is answered already, and the reply. */
export async function serve(
  run: Run,
  { text, room: pendingRoom, ...where }: Request,
  answer: (visit: Visit, history: readonly Turn[]) => Promise<Understood>,
): Promise<void> {
  const { records, tools } = run;
  const talk = conversationKey(where.user, where.channel, where.thread);
  // These travel as one read, beside the calls to Slack.
  const [known, room, done, history] = await Promise.all([
    contextOf(run, where.user),
    pendingRoom,
    isDone(records, run.id),
    readConversation(records, talk, run.now()),
    getProposal(records, proposalIdOf(run.id)),
    text.length <= MAX_TEXT && readAhead(records, text, tools),
  ]);
  if (done) return;
  const last = history.at(-1);
  // A bare answer to a question, such as "15", is in the language of the request that it completes.
  const language =
    writtenIn(text.slice(0, MAX_TEXT), tools) ?? (last?.outcome === 'asked' ? writtenIn(last.text, tools) : undefined);
  const visit = { run, origin: { ...where, room }, context: inLanguage(known, language) };
  if (known.person.role === 'none') return decline(visit, NO_ACCESS);
  if (text.length > MAX_TEXT) return decline(visit, TOO_LONG);
  const understood = await answer(visit, history);
  await reply(visit, understood.reply, (card) => {
    // A card that is not in a thread starts one, where the person may correct it.
    const under = card && !where.thread ? [conversationKey(where.user, card.channel, card.ts)] : [];
    return [talk, ...under].map((key) => conversationRow(key, history, understood.turn, known.nowMs));
  });
}

/** Everyone types the English verbs, so a command in them says nothing of the reader. */
function writtenIn(text: string, tools: readonly Tool[]): Language | undefined {
  const language = languageOf(text);
  return language === 'en' && parseCommand(text, tools)?.exact ? undefined : language;
}
