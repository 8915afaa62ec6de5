import { destination, drawAll, heldAt, lastCount, matching, post, usable, withLastCount } from './balances.ts';
import type { Ruling, Stamp } from './books.ts';
import { type Item, itemLabel } from './item.ts';
import type { CountStep, IssueStep, MoveStep, ReceiveStep } from './steps.ts';
import { isRefusal, type Refusal, refuse } from './words.ts';

export function receive(step: ReceiveStep, item: Item): Ruling | Refusal {
  const place = destination(item, step);
  if (isRefusal(place)) return place;
  const legs = [{ ...place, delta: step.qty, cost: step.cost }];
  return { step: { ...step, ...place }, legs, item: post(item, legs) };
}

/** A write-off may take expired stock without naming it: that is what most write-offs are. */
export function issue(step: IssueStep, item: Item, stamp: Stamp): Ruling | Refusal {
  const used = step.kind === 'issue';
  const legs = drawAll(item, used ? usable(item, step, stamp.today) : matching(item, step), step);
  if (isRefusal(legs)) return legs;
  return { step, legs, item: { ...post(item, legs), usedAtMs: used ? stamp.nowMs : item.usedAtMs } };
}

export function move(step: MoveStep, item: Item): Ruling | Refusal {
  const elsewhere = { ...item, balances: item.balances.filter(({ location }) => location !== step.to) };
  if (step.location === step.to) {
    return refuse('invalid', 'A move needs two different locations.', '移库的来源和目标库位不能相同。');
  }
  const taken = drawAll(elsewhere, matching(elsewhere, step), step);
  if (isRefusal(taken)) return taken;
  const legs = taken.flatMap((leg) => [leg, { ...leg, location: step.to, delta: -leg.delta }]);
  return { step, legs, item: post(item, legs) };
}

/**
 * A count is applied as its variance from the books of the moment it was proposed, so that what moves while it
 * waits for approval is kept.
 */
export function count(step: CountStep, item: Item, stamp: Stamp): Ruling | Refusal {
  const label = itemLabel(item);
  const [held, another] = matching(item, step);
  if (another) {
    return refuse(
      'invalid',
      `${label} is in several locations or lots. Say which one was counted.`,
      `${label} 分布在多个库位或批次，请说明盘点的是哪一个。`,
    );
  }
  // Stock from before the item had lots can still be counted without one.
  const place = held
    ? destination({ ...item, lots: false }, { ...step, location: held.location, lot: held.lot })
    : destination(item, step);
  if (isRefusal(place)) return place;

  const last = lastCount(item, place.location);
  const seen = step.seen ?? { qty: heldAt(item, place), lastCount: last, undos: item.undos };
  const delta = step.qty - seen.qty;
  // Two counts of one shelf found the same variance; applying both would double it.
  const isSettled = (last !== seen.lastCount && last !== stamp.change) || item.undos !== seen.undos;
  if (isSettled || heldAt(item, place) + delta < 0) {
    return refuse(
      'stale',
      `${label} has been counted, corrected or taken since this count. Please count again.`,
      `这次盘点之后 ${label} 又被盘点、更正或取用过，请重新盘点。`,
    );
  }
  const legs = delta === 0 ? [] : [{ ...place, delta }];
  return {
    step: { ...step, ...place, seen },
    legs,
    item: withLastCount(post(item, legs), place.location, stamp.change),
  };
}
