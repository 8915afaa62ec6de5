import { holdingWrites } from '../store/items.ts';
import { MAX_TRANSACTION_WRITES } from '../store/table.ts';
import { type Books, copyBooks, type Stamp } from '../warehouse/books.ts';
import { type Decision, decide, enter, shrinkToStock } from '../warehouse/decide.ts';
import { type Entry, record } from '../warehouse/ledger.ts';
import type { Outcome } from '../warehouse/proposal.ts';
import type { Step } from '../warehouse/steps.ts';
import { isRefusal } from '../warehouse/words.ts';

/** The proposal, its outcome, its place in the list of changes, the proposal that it undoes, and the name index. */
const OWN_WRITES = 5;
/** A transaction may carry 4 MB, and the batch's outcome must fit a 400 KB row. */
const MAX_WEIGHT = 3000;

/** As many steps as one transaction can carry, worked through. */
export interface Batch extends Outcome {
  books: Books;
  entries: Entry[];
  stepCount: number;
}

/** A step that no longer holds is cut down or passed over, and noted. That can only happen after the first batch. */
export function fillBatch(steps: readonly Step[], before: Books, stamp: Stamp, approver: string): Batch {
  const batch: Batch = { books: copyBooks(before), entries: [], effects: [], shortfalls: [], stepCount: 0 };
  const { books } = batch;
  const touched = new Set<string>();
  let writes = OWN_WRITES;
  let weight = 0;

  for (const step of steps) {
    const whole = decide(step, books, stamp);
    const decision = isRefusal(whole) ? decide(shrinkToStock(step, books, stamp), books, stamp) : whole;
    if (!isRefusal(decision)) {
      const cost = costOf(decision, books, touched);
      writes += cost.writes;
      weight += cost.weight;
      if (batch.stepCount > 0 && (writes > MAX_TRANSACTION_WRITES || weight > MAX_WEIGHT)) break;
      const recorded = decision.item && record(decision.item, decision.effect, stamp, approver);
      enter(books, { ...decision, item: recorded?.item });
      batch.entries.push(...(recorded?.entries ?? []));
      batch.effects.push(decision.effect);
    }
    if (isRefusal(whole)) {
      const done = !isRefusal(decision) && 'qty' in decision.effect.step ? decision.effect.step.qty : 0;
      batch.shortfalls.push({ step, done: done ?? 0, reason: whole.reason });
    }
    batch.stepCount += 1;
  }
  return batch;
}

/** An upper bound on what a decision adds to a transaction. Weight counts balances and lines, of about 1 KB at most. */
function costOf(
  { effect, item, order }: Decision,
  books: Books,
  touched: Set<string>,
): { writes: number; weight: number } {
  const { step, legs, lines } = effect;
  const isFirst = (row: string): number => (touched.has(row) ? 0 : Number(Boolean(touched.add(row))));
  let writes = legs.length + (item || order ? 0 : 1);
  let weight = lines.length;
  if (item) {
    const before = books.items.get(item.sku);
    const first = isFirst(`item ${item.sku}`);
    const barcodes =
      step.kind === 'item' && step.set.barcodes ? item.barcodes.length + (before?.barcodes.length ?? 0) : 0;
    writes += first + holdingWrites(before, item).length + barcodes;
    weight += first * (item.balances.length + item.aliases.length);
  }
  if (order) {
    const first = isFirst(`order ${order.id}`);
    writes += first;
    weight += (first * order.lines.length) / 10;
  }
  return { writes, weight };
}
