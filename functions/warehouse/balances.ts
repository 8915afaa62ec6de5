import { compareCodes } from './codes.ts';
import type { Day } from './days.ts';
import { type Balance, type Item, itemLabel, onHand, type Place } from './item.ts';
import { movingAverage } from './money.ts';
import { formatQty, type Qty, sum } from './quantity.ts';
import type { Leg, Movement } from './steps.ts';
import { type Refusal, refuse } from './words.ts';

const NEVER: Day = '9999-12-31';

export function isExpired(place: Place, today: Day): boolean {
  return (place.expiry ?? NEVER) < today;
}

export function heldAt(item: Item, { location, lot }: Place): Qty {
  return item.balances.find((balance) => balance.location === location && balance.lot === lot)?.qty ?? 0;
}

export function matching(item: Item, where: Partial<Place>): Balance[] {
  return item.balances.filter(
    ({ location, lot }) => location === (where.location ?? location) && lot === (where.lot ?? lot),
  );
}

/** The balances that may be issued: an expired lot only when it is named. */
export function usable(item: Item, where: Partial<Place>, today: Day): Balance[] {
  return matching(item, where).filter((balance) => Boolean(where.lot) || !isExpired(balance, today));
}

export function total(balances: readonly Balance[]): Qty {
  return sum(balances, (balance) => balance.qty);
}

/** Takes up to `qty`: earliest expiry first, then in shelf order. */
export function draw(balances: readonly Balance[], qty: Qty): Leg[] {
  const ordered = balances.toSorted(
    (a, b) =>
      compareCodes(a.expiry ?? NEVER, b.expiry ?? NEVER) ||
      compareCodes(a.location, b.location) ||
      compareCodes(a.lot, b.lot),
  );
  const legs: Leg[] = [];
  let left = qty;
  for (const { qty: held, ...place } of ordered) {
    if (left === 0) break;
    const taken = Math.min(held, left);
    legs.push({ ...place, delta: -taken });
    left -= taken;
  }
  return legs;
}

/** Takes all of the movement's quantity from `balances`, or says how much there is. */
export function drawAll(item: Item, balances: readonly Balance[], movement: Movement): Leg[] | Refusal {
  const held = total(balances);
  if (held >= movement.qty) return draw(balances, movement.qty);
  const [label, have, want] = [itemLabel(item), formatQty(held), formatQty(movement.qty)];
  const place = [movement.location, movement.lot].filter(Boolean).join(' / ');
  const expired = total(matching(item, movement)) - held;
  return refuse(
    'insufficient_stock',
    `Not enough stock of ${label}${place && ` in ${place}`}: ${have} there, ${want} needed.${
      expired > 0 ? ` Another ${formatQty(expired)} has expired; name the lot to use it.` : ''
    }`,
    `${label} 库存不足${place && `（${place}）`}：现有 ${have}，需要 ${want}。${
      expired > 0 ? `另有 ${formatQty(expired)} 已过期，指定批次才能使用。` : ''
    }`,
  );
}

/** Where an incoming movement lands. */
export function destination(item: Item, movement: Movement): Place | Refusal {
  const { location = item.home, lot = '' } = movement;
  const label = itemLabel(item);
  if (!lot && movement.qty > 0 && (item.lots || movement.expiry)) {
    return refuse('invalid', `${label} needs a lot number: add lot=…`, `${label} 需要批次号：请加上 lot=…`);
  }
  const known = lot ? item.balances.find((balance) => balance.lot === lot) : undefined;
  if (known && movement.expiry && movement.expiry !== known.expiry) {
    return refuse(
      'invalid',
      `Lot ${lot} of ${label} is on the books with ${known.expiry ? `expiry ${known.expiry}` : 'no expiry'}, not ${movement.expiry}.`,
      `${label} 的批次 ${lot} 账上${known.expiry ? `有效期为 ${known.expiry}` : '没有有效期'}，不是 ${movement.expiry}。`,
    );
  }
  return { location, lot, expiry: known?.expiry ?? movement.expiry };
}

/** The item after the legs. A balance may come out negative here; `decide` refuses that. */
export function post(item: Item, legs: readonly Leg[]): Item {
  let next = item;
  for (const { delta, cost, ...place } of legs) {
    const qty = heldAt(next, place) + delta;
    const others = next.balances.filter(({ location, lot }) => location !== place.location || lot !== place.lot);
    next = {
      ...next,
      cost: cost === undefined ? next.cost : movingAverage(onHand(next), next.cost, delta, cost),
      balances: qty === 0 ? others : [...others, { ...place, qty }],
      home: delta > 0 ? place.location : next.home,
    };
  }
  return next;
}

export function lastCount(item: Item, location: string): string | undefined {
  return item.counts.find((count) => count.location === location)?.change;
}

export function withLastCount(item: Item, location: string, change: string | undefined): Item {
  const others = item.counts.filter((count) => count.location !== location);
  return { ...item, counts: change === undefined ? others : [...others, { location, change }] };
}
