import { isDeepStrictEqual } from 'node:util';
import type { Entry } from '../../../functions/warehouse/ledger.ts';
import type { Outcome } from '../../../functions/warehouse/proposal.ts';
import type { Step } from '../../../functions/warehouse/steps.ts';
import type { Written } from '../world/table.ts';
import { balancesOf, type Edit, inverse, type Sheet, Violation } from './books.ts';
import type { Change, Watch } from './changes.ts';
import { bulkOf, compareSheet, docOf, subjectOfRow } from './rows.ts';
import { checkBounds, editsOf, type Post, subjectsOf } from './steps.ts';

/** Applies a change's steps up to `cursor` to the model. The transaction must have done just that. */
export function applyBatch(watch: Watch, change: Change, cursor: number, written: Written[]): void {
  const { books, rows, scene } = watch;
  const entries = written.filter(({ pk }) => pk.startsWith('LEDGER#')).map(({ after }) => docOf<Entry>(after));
  const post = poster(change, entries);
  const shortfalls = bulkOf<Outcome>(written.find(({ sk }) => sk.startsWith('OUTCOME#'))?.after)?.shortfalls ?? [];
  const subjects = new Set(written.flatMap(({ pk, sk }) => subjectOfRow(pk, sk) ?? []));

  for (const [offset, whole] of change.steps.slice(change.cursor, cursor).entries()) {
    const short = isDeepStrictEqual(shortfalls[0]?.step, whole) ? shortfalls.shift() : undefined;
    if (short && !mayFallShort(watch, change, whole)) throw new Violation('part of a change was lost', whole);
    change.isShort ||= short !== undefined;
    if (short) scene.count('steps cut short');
    if (short?.done === 0) continue;
    const step = short ? ({ ...whole, qty: short.done } as Step) : whole;
    const item = (): Sheet => books.sheet('sku' in step ? `item ${step.sku}` : '');
    const before = item();
    const original = change.undoes?.done.at(-1 - change.cursor - offset);
    const edits = original ? reversal(watch, original, post) : editsOf(step, books, change.requester, post);
    if (step.kind === 'count') checkNotRecounted(watch, change, step);
    for (const edit of edits) books.edit(edit);
    for (const subject of subjectsOf(step)) {
      books.touch(subject);
      subjects.add(subject);
    }
    checkBounds(step, books);
    if (step.kind !== 'location') change.done.push({ step, edits, atMs: scene.clock.now(), before, after: item() });
    scene.count(`step ${step.kind}`);
  }
  if (entries.length > 0) throw new Violation('the ledger has more than was approved', entries[0]);
  if (change.isImport && change.cursor === 0) scene.count('step import');
  change.cursor = cursor;
  for (const subject of subjects) compareSheet(rows, books, subject);
}

/** Uses up `entries` as the steps account for them. */
function poster(change: Change, entries: Entry[]): Post {
  return (sku, delta, place) => {
    const legs: Entry[] = [];
    for (let left = delta; left !== 0; ) {
      const at = entries.findIndex((entry) => entry.sku === sku && entry.delta * left > 0);
      const [entry] = at < 0 ? [] : entries.splice(at, 1);
      const isRight =
        entry &&
        Math.abs(entry.delta) <= Math.abs(left) &&
        entry.location === (place.location ?? entry.location) &&
        entry.lot === (place.lot ?? entry.lot) &&
        isDeepStrictEqual(
          [entry.change, entry.requester, entry.approver],
          [change.id, change.requester, change.approval?.user],
        );
      if (!isRight) throw new Violation('the ledger is not what was approved', { sku, delta, place, entry });
      legs.push(entry);
      left -= entry.delta;
    }
    return legs;
  };
}

/** From the model's own record of the step, not from the bot's. What was created is archived or closed. */
function reversal({ books }: Watch, { step, edits }: Change['done'][number], post: Post): Edit[] {
  const [subject = ''] = subjectsOf(step);
  if ((step.kind === 'item' || step.kind === 'order') && step.create) {
    const field = step.kind === 'item' ? 'archived' : 'closed';
    return [{ subject, field, from: books.sheet(subject)[field], to: true }];
  }
  const back = edits.toReversed().map(inverse);
  for (const edit of back) {
    const [leg] = 'add' in edit ? balancesOf({ [edit.field]: edit.add }) : [];
    if (leg && 'sku' in step) post(step.sku, leg.qty, leg);
  }
  return back;
}

/** Only after the first batch, and only if someone else got in between. */
function mayFallShort({ books, changes }: Watch, change: Change, step: Step): boolean {
  const subjects = subjectsOf(step);
  const startMs = change.approval?.sentAtMs ?? 0;
  const isDisturbed = [...changes.values()].some(
    (other) =>
      other !== change &&
      other.done.some((one) => one.atMs >= startMs && subjectsOf(one.step).some((it) => subjects.includes(it))),
  );
  const isBarcodeTaken = subjects.includes('barcodes') && books.since('barcodes', startMs).length > 1;
  return change.cursor > 0 && (change.isShort || isDisturbed || isBarcodeTaken);
}

/** Two counts of one shelf found the same variance, so only one of them may be applied. */
function checkNotRecounted({ changes }: Watch, change: Change, count: Step & { kind: 'count' }): void {
  const isRival = ({ step, atMs }: Change['done'][number]): boolean =>
    step.kind === 'count' && step.sku === count.sku && step.location === count.location && atMs > change.storedAtMs;
  const rival = [...changes.values()].find((other) => other !== change && !other.undoneBy && other.done.some(isRival));
  if (rival) throw new Violation('a variance was applied twice', [change.asked.label, rival.asked.label]);
}
