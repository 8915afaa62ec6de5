import { buttonsOf } from '../../../lib/playground/slack/blocks.ts';
import type { Message } from '../../../lib/playground/slack/history.ts';
import type { Invocation } from '../world/lambda.ts';
import type { Arrival } from '../world/wire.ts';
import { balancesOf, onHand, type Sheet, UNIT } from './books.ts';
import type { Change, Watch } from './changes.ts';

/** A message that shows a proposal. */
export interface Card {
  message: Message;
  change: Change;
  poster: Invocation;
  /** What its title says, in the words of `stateOf`. */
  shows: string | undefined;
  /** The bot has edited it, and so has known of it. */
  isEdited: boolean;
  /** Its last edit landed after the bot had given up on it. */
  isEditAbandoned: boolean;
}

const TITLES: [state: string, title: RegExp][] = [
  ['pending', /^📝/],
  ['applying', /^⏳/],
  ['applied', /^✅/],
  ['applied in part', /^⚠️ (Done in part|部分完成)/],
  ['undone', /^↩️/],
  ['refused', /^⚠️ (Not applied|未执行)/],
  ['rejected', /^🚫/],
  ['expired', /^⌛/],
  ['superseded', /^↪️/],
];

/** How many of a card's lines are read. A long card is cut. */
const LINES_READ = 3;

export function stateOf({ state, isShort, undoneBy }: Change): string {
  if (undoneBy) return 'undone';
  return state === 'applied' && isShort ? 'applied in part' : state;
}

/** Notes what a card now shows. It may lag behind the table for a while, but never run ahead of it. */
export function checkShown(
  { scene, changes }: Watch,
  cards: Map<string, Card>,
  message: Message,
  arrival: Arrival,
): void {
  const block = message.blocks.find(({ block_id }) => changes.has(block_id?.split(':')[0] ?? ''));
  const change = changes.get(block?.block_id?.split(':')[0] ?? '');
  const violate = (promise: string): void =>
    scene.violate(promise, `${change?.asked.label}: ${message.text.slice(0, 400)}`);
  if (!change) return void (cards.delete(message.ts) && violate('a card was replaced by something else'));
  const title = /"text":"([^"]*)/.exec(JSON.stringify(block))?.[1] ?? '';
  const [shows] = TITLES.find(([, pattern]) => pattern.test(title)) ?? [];
  const poster = cards.get(message.ts)?.poster ?? arrival.by;
  cards.set(message.ts, {
    message,
    change,
    poster,
    shows,
    isEdited: cards.has(message.ts),
    isEditAbandoned: arrival.isAbandoned,
  });

  const past = [
    'pending',
    change.approval && 'applying',
    change.undoneBy && stateOf({ ...change, undoneBy: undefined }),
  ];
  if (shows !== stateOf(change) && !past.includes(shows ?? '')) violate('a card shows what never happened');
  if ((shows === 'pending') !== buttonsOf(message.blocks).some(({ action_id }) => action_id === 'approve')) {
    violate('a card’s buttons do not fit its state');
  }
  const wanted = shows === 'pending' ? linesAsked(change) : shows?.startsWith('applied') ? linesDone(change) : [];
  if (!wanted.every((line) => line.test(message.text))) violate('a card’s figures are not the table’s');
}

function written(qty: number): string {
  return String(qty / UNIT).replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

function linesAsked({ steps, isImport }: Change): RegExp[] {
  return (isImport ? [] : steps.slice(0, LINES_READ)).flatMap((step) =>
    'qty' in step && step.qty && step.kind !== 'amend' && step.kind !== 'return'
      ? new RegExp(`\\b${step.sku}\\b.*[ +-]${written(step.qty)}\\b`)
      : [],
  );
}

function linesDone({ done }: Change): RegExp[] {
  return done.slice(0, LINES_READ).flatMap(({ step, edits, before, after }) => {
    const legs = edits.flatMap((edit) => ('add' in edit ? balancesOf({ [edit.field]: edit.add }) : []));
    const isMove = step.kind === 'move' || (step.kind === 'reverse' && step.was === 'move');
    // A move leaves the total alone, so its line gives each location's figure. The first is read.
    const location = legs[0]?.location;
    const held = (item: Sheet): string =>
      isMove ? `${location || '–'}: ${written(onHand(item, { location }))},.*` : written(onHand(item));
    return legs[0] ? new RegExp(`(Before|变更前) ${held(before)} · (After|变更后) ${held(after)}$`, 'm') : [];
  });
}
