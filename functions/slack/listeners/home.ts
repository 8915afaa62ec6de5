import { putRows } from '../../store/table.ts';
import type { Proposal } from '../../warehouse/proposal.ts';
import { type Card, flattened, messageOf } from '../blocks.ts';
import { withBlocks } from '../deliver.ts';
import { proposalCards } from '../proposal-card.ts';
import { withButtons } from '../reply.ts';
import type { Run } from '../run.ts';
import { contextOf, NO_ACCESS } from '../visit.ts';

export async function publishHome(run: Run, user: string): Promise<void> {
  const context = await contextOf(run, user);
  let cards: Card[] = [{ lines: [NO_ACCESS] }];
  if (context.person.role !== 'none') {
    const { homeOf } = await import('../../tools/reports/home.ts');
    const { views, waiting } = await homeOf(context);
    const sections = withButtons(context, views);
    await putRows(run.table, sections.rows);
    cards = [...waiting.flatMap(withoutPreface), ...sections.cards];
  }
  const message = messageOf(
    cards.map((card) => flattened(card, context.language)),
    context.language,
  );
  await withBlocks(message, ({ blocks }) =>
    run.slack.client.views.publish({ user_id: user, view: { type: 'home', blocks } }),
  );
}

function withoutPreface(proposal: Proposal): Card[] {
  return proposalCards(proposal).slice(-1);
}
