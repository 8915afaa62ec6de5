import { type Card, stateOf } from './cards.ts';
import type { Watch } from './changes.ts';
import { mayApprove } from './rights.ts';

// What must be true once the faults have stopped and the queue is empty. A limit is a case that no bot can help.

const SAYS_UNCHANGED = /Something went wrong, and I could not finish that|出了点问题，没能完成/;
const SAYS_FAILED = /Something went wrong|出了点问题/;
const SAYS_FORBIDDEN = /^⚠️ .*(not allowed|Only an admin|second person|not have access|无权|只有管理员|第二人|没有权限)/;

export function checkAnswers({ scene, changes, books }: Watch): void {
  for (const operation of scene.operations) {
    const { user, label, isAccepted, answers, click, lastTryFailed } = operation;
    if (!user) continue;
    if (!isAccepted) scene.count('limit: the request never reached the queue');
    else if (answers.length === 0 && lastTryFailed) scene.count('limit: no answer, as the last delivery failed too');
    else if (answers.length === 0) scene.violate('an accepted request got no answer', label);

    const change = click?.action === 'approve' ? changes.get(click.value ?? '') : undefined;
    if (!change || !isAccepted) continue;
    const wasTold = (words: RegExp): boolean => answers.some((answer) => words.test(answer));
    if (change.approval === operation && wasTold(SAYS_UNCHANGED)) {
      scene.violate('told that nothing was changed, though it was', label);
    }
    const isExcused = lastTryFailed || wasTold(SAYS_FAILED) || wasTold(SAYS_FORBIDDEN);
    if (change.state === 'pending' && !isExcused) scene.violate('an approval was lost', label);
    // Nothing in any episode takes a workspace admin's right to approve what someone else asked for.
    const isSure = user === 'UADMIN' && user !== change.requester && mayApprove(books, change, operation);
    if (isSure && wasTold(SAYS_FORBIDDEN)) scene.violate('a rightful approval was forbidden', label);
  }
  for (const { state, asked } of changes.values()) {
    if (state === 'applying') scene.violate('a change was left half applied', asked.label);
  }
}

/** The cards that do not show what the table says, for one of the known reasons. Any other is a violation. */
export function staleCards({ scene, rows }: Watch, cards: Iterable<Card>): [Card, limit: string][] {
  return [...cards].flatMap((card): [Card, string][] => {
    const { change, message, shows, poster } = card;
    if (shows === stateOf(change)) return [];
    const isKnown = rows.get(`PROPOSAL#${change.id}`)?.has(`CARD#${message.channel}#${message.ts}`);
    if (!isKnown && !card.isEdited && poster.faults.length > 0) return [[card, 'its post was never recorded']];
    if (card.isEditAbandoned) return [[card, 'an abandoned edit landed last']];
    if ([change.asked, ...change.movers].some((one) => one.lastTryFailed)) return [[card, 'every delivery failed']];
    scene.violate(
      'a card does not show what the table says',
      `${change.asked.label}: ${message.ts} shows ${shows}, not ${stateOf(change)}`,
    );
    return [];
  });
}
