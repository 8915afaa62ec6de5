import type { Reply } from '../approvals/settle.ts';
import { shortHash } from '../runtime/hash.ts';
import type { CardAddress } from '../store/proposals.ts';
import { buttonsRow, doneRow } from '../store/requests.ts';
import type { Row } from '../store/row.ts';
import { putRows } from '../store/table.ts';
import type { ToolContext } from '../tools/tool.ts';
import type { View } from '../warehouse/view.ts';
import { type Card, messageOf } from './blocks.ts';
import { showProposal } from './cards.ts';
import { deliver } from './deliver.ts';
import type { Visit } from './visit.ts';

/** Views that share a message, so that "A100 and B200" is one answer. */
const MAX_TOGETHER = 5;
const MAX_SHARED_CHARS = 1200;

/** The rows to store once the reply is shown, given where its proposal's card went. */
type Keep = (card: CardAddress | undefined) => Row[];

/** Shows a reply, and only then marks the request as done: one that dies before this is answered on its next try. */
export async function reply(visit: Visit, { views, proposal, outcome }: Reply, keep: Keep): Promise<void> {
  const { run, context } = visit;
  if (run.report.outcome !== 'model_failed') run.report.outcome = outcome;
  await showViews(visit, views);
  const card = proposal && (await showProposal(visit, proposal));
  await putRows(run.table, [...keep(card), doneRow(context.requestId, context.nowMs)]);
}

export async function showViews({ run, origin, context }: Visit, views: readonly View[]): Promise<void> {
  for (const group of grouped(views)) {
    const { cards, rows } = withButtons(context, group, origin.thread);
    // A button must work from the moment it can be seen.
    await putRows(run.table, rows);
    const { file } = group[0] ?? {};
    const shown = file ? [{ ...cards[0], notes: [...(cards[0]?.notes ?? []), `📎 ${file.name}`] }] : cards;
    // A file cannot be ephemeral, so it goes to a direct message.
    const delivery = { private: Boolean(file) || group.some((view) => view.private), lasting: Boolean(file) };
    const address = await deliver(run.slack, origin, messageOf(shown, context.language), context.language, delivery);
    if (!file || !address) continue;
    const { uploadFile } = await import('./upload.ts');
    const thread_ts = origin.room === 'direct' ? origin.thread : undefined;
    await uploadFile(run.slack.client, file, { channel_id: address.channel, thread_ts });
  }
}

/** The cards of `views`, and the rows that say what their buttons do. */
export function withButtons(
  { requestId, person, language, nowMs }: ToolContext,
  views: readonly View[],
  thread?: string,
): { cards: Card[]; rows: Row[] } {
  const rows: Row[] = [];
  const cards = views.map(({ buttons = [], ...view }): Card => {
    if (buttons.length === 0) return view;
    const actions = buttons.map(({ action, calls }) => ({ action, calls }));
    const value = shortHash(`buttons ${requestId} ${JSON.stringify(actions)}`);
    const askedOf = view.asks ? person.id : undefined;
    if (!rows.some(({ pk }) => pk.endsWith(value))) {
      rows.push(buttonsRow(value, { actions, language, thread, askedOf, replaces: view.replaces }, nowMs));
    }
    return { ...view, buttons: buttons.map(({ action, label }) => ({ action, label, value })) };
  });
  return { cards, rows };
}

function grouped(views: readonly View[]): View[][] {
  const shares = (view: View): boolean =>
    !view.file && !view.chart && !view.buttons?.length && JSON.stringify(view).length <= MAX_SHARED_CHARS;
  const groups: View[][] = [];
  for (const view of views) {
    const last = groups.at(-1) ?? [];
    const [first] = last;
    const fits = first && shares(first) && shares(view) && !first.private === !view.private;
    if (fits && last.length < MAX_TOGETHER) last.push(view);
    else groups.push([view]);
  }
  return groups;
}
