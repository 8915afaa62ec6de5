import { QTY_SCALE, sum } from './quantity.ts';
import type { Settings } from './settings.ts';
import type { Effect } from './steps.ts';

/** Why a change needs a manager. */
export type Sensitivity = 'write_off' | 'import' | 'variance' | 'undo_other' | 'large' | 'over_receipt';

export function sensitivities(effects: readonly Effect[], settings: Settings): Sensitivity[] {
  const found = new Set<Sensitivity>();
  // Summed by item, so that splitting a large change over several lines does not make it routine.
  const moved = new Map<string, number>();
  for (const effect of effects) {
    const { step, item } = effect;
    if (step.kind === 'write_off') found.add('write_off');
    if (step.kind === 'deliver' && step.over) found.add('over_receipt');
    if (step.kind === 'count' && isLargeVariance(step.qty, step.seen?.qty ?? 0, settings)) found.add('variance');
    if (item) moved.set(item.sku, (moved.get(item.sku) ?? 0) + size(effect));
  }
  for (const qty of moved.values()) if (qty > settings.largeQty) found.add('large');
  return [...found];
}

/** One unit astray is routine, however few there were. */
function isLargeVariance(counted: number, books: number, settings: Settings): boolean {
  const variance = Math.abs(counted - books);
  return variance > QTY_SCALE && variance * 100 > books * settings.largeVariancePercent;
}

function size({ legs, lines }: Effect): number {
  return Math.max(
    sum(legs, ({ delta }) => Math.max(delta, 0)),
    sum(legs, ({ delta }) => Math.max(-delta, 0)),
    sum(lines, ({ before, after }) => Math.abs(after.qty - (before?.qty ?? 0))),
  );
}
