import { destination, drawAll, post, usable } from './balances.ts';
import { checkUnchanged, edited, noSuchOrder, type Ruling, type Stamp, valuesOf } from './books.ts';
import { type Item, itemLabel } from './item.ts';
import { netPrice, weightedCost } from './money.ts';
import { type Line, linesOf, MAX_ORDER_LINES, type Order, type OrderDetails, openQty } from './order.ts';
import { formatQty, type Qty, sum } from './quantity.ts';
import type { AddLineStep, AmendStep, DeliverStep, DropStep, HeaderStep, ReturnStep, ShipStep } from './steps.ts';
import { isRefusal, type Refusal, refuse } from './words.ts';

// These rules change lines only. `decide` derives an item's committed and inbound figures from the lines.

export const MAX_PARTY_LENGTH = 200;

export function editOrder(
  step: HeaderStep,
  known: Order | undefined,
  stamp: Stamp,
  currency: string,
): Ruling | Refusal {
  if ((step.set.party?.length ?? 0) > MAX_PARTY_LENGTH) {
    return refuse(
      'invalid',
      `A name may have ${MAX_PARTY_LENGTH} characters.`,
      `名称最多 ${MAX_PARTY_LENGTH} 个字符。`,
    );
  }
  if (step.create) {
    if (known && (known.change !== stamp.change || known.kind !== step.create)) {
      return refuse('stale', `Order ${step.order} exists already.`, `订单 ${step.order} 已存在。`);
    }
    const blank = { party: '', owner: stamp.requester, placed: stamp.today, closed: false, lines: [] };
    const order = known ?? { ...blank, id: step.order, kind: step.create, currency, change: stamp.change };
    return { step, order: { ...order, ...edited<OrderDetails>(order, step.set) } };
  }
  if (!known) return noSuchOrder(step.order);
  if (step.set.closed && known.lines.some((line) => openQty(line) > 0)) {
    return refuse(
      'stale',
      `Order ${known.id} has gained open lines since.`,
      `订单 ${known.id} 此后又增加了未完成的行。`,
    );
  }
  return (
    checkUnchanged<OrderDetails>(known, step.expect, step.order) ?? {
      step: { ...step, expect: valuesOf<OrderDetails>(known, step.set) },
      order: { ...known, ...edited<OrderDetails>(known, step.set) },
    }
  );
}

export function addLine(step: AddLineStep, order: Order): Ruling | Refusal {
  if (order.lines.length >= MAX_ORDER_LINES) {
    return refuse(
      'invalid',
      `Order ${order.id} would have more than ${MAX_ORDER_LINES} lines. Split it.`,
      `订单 ${order.id} 将超过 ${MAX_ORDER_LINES} 行，请拆分。`,
    );
  }
  const { sku, qty, price, discount, past, index = order.lines.length } = step;
  if (index !== order.lines.length) {
    return refuse('stale', `The lines of order ${order.id} have changed since.`, `订单 ${order.id} 的行此后已有变动。`);
  }
  if (order.closed && !past) return closed(order);
  const line = { sku, qty, price, discount, past, done: past ?? 0, returned: 0, dropped: 0 };
  return { step, order: { ...order, lines: [...order.lines, line] } };
}

export function amend(step: AmendStep, item: Item, order: Order): Ruling | Refusal {
  if (order.closed) return closed(order);
  const lines = linesOf(order, item.sku);
  const last = lines.at(-1);
  if (!last) return notOnOrder(item, order);
  const wanted = sum(lines, (line) => line.qty - line.dropped);
  const done = sum(lines, (line) => line.done);
  const qty = step.qty ?? wanted;
  if (qty < done) {
    return refuse(
      'stale',
      `${formatQty(done)} of ${itemLabel(item)} is already fulfilled on order ${order.id}, so it cannot go below that.`,
      `订单 ${order.id} 的 ${itemLabel(item)} 已完成 ${formatQty(done)}，数量不能再低于此数。`,
    );
  }
  const cuts = share(lines.toReversed(), Math.max(wanted - qty, 0), openQty);
  const next = changeLines(order, lines, (line) => ({
    qty: line.qty - (cuts.get(line) ?? 0) + (line === last ? Math.max(qty - wanted, 0) : 0),
    price: step.price ?? line.price,
    discount: step.discount ?? line.discount,
    ...(step.past && { done: line.done + openQty(line), past: (line.past ?? 0) + openQty(line) }),
  }));
  return { step, order: next };
}

export function drop(step: DropStep, order: Order): Ruling | Refusal {
  const lines = linesOf(order, step.sku).filter((line) => openQty(line) > 0);
  if (lines.length === 0) {
    return refuse('stale', `Order ${order.id} has no ${step.sku} open.`, `订单 ${order.id} 没有未完成的 ${step.sku}。`);
  }
  return { step, order: changeLines(order, lines, (line) => ({ dropped: line.qty - line.done })) };
}

export function ship(step: ShipStep, item: Item, order: Order, stamp: Stamp): Ruling | Refusal {
  const lines = linesOf(order, item.sku);
  if (step.qty > sum(lines, openQty)) return moreThanOpen(step.qty, item, order);
  const legs = drawAll(item, usable(item, step, stamp.today), step);
  if (isRefusal(legs)) return legs;
  const parts = share(lines, step.qty, openQty);
  const lots = legs.filter(({ lot }) => lot).map(({ lot, expiry }) => ({ lot, expiry }));
  const next = changeLines(order, [...parts.keys()], (line) => ({
    done: line.done + (parts.get(line) ?? 0),
    lots: lots.length > 0 ? distinctLots([...(line.lots ?? []), ...lots]) : line.lots,
  }));
  return { step, legs, item: { ...post(item, legs), usedAtMs: stamp.nowMs }, order: next };
}

export function deliver(step: DeliverStep, item: Item, order: Order, currency: string): Ruling | Refusal {
  const lines = linesOf(order, item.sku);
  const last = lines.findLast((line) => openQty(line) > 0);
  const excess = Math.max(step.qty - sum(lines, openQty), 0);
  if (!last || (excess > 0 && !step.over)) return moreThanOpen(step.qty, item, order);
  const place = destination(item, step);
  if (isRefusal(place)) return place;

  const extra = (line: Line): Qty => (line === last ? excess : 0);
  const parts = share(lines, step.qty, (line) => openQty(line) + extra(line));
  const priced = [...parts].flatMap(([{ price, discount }, qty]) =>
    price === undefined ? [] : [{ qty, cost: netPrice(price, discount) }],
  );
  const cost = priced.length > 0 && order.currency === currency ? weightedCost(priced) : undefined;
  const legs = [{ ...place, delta: step.qty, cost }];
  const next = changeLines(order, [...parts.keys()], (line) => ({
    qty: line.qty + extra(line),
    done: line.done + (parts.get(line) ?? 0),
  }));
  return { step: { ...step, ...place }, legs, item: post(item, legs), order: next };
}

export function takeBack(step: ReturnStep, item: Item, order: Order): Ruling | Refusal {
  const lines = linesOf(order, item.sku);
  const label = itemLabel(item);
  const out = sum(lines, returnable);
  if (step.qty > out) {
    return refuse(
      'stale',
      `Only ${formatQty(out)} of ${label} was shipped on order ${order.id} and not yet returned.`,
      `订单 ${order.id} 的 ${label} 只有 ${formatQty(out)} 已发出且未退回。`,
    );
  }
  const parts = share(lines, step.qty, returnable);
  const next = changeLines(order, [...parts.keys()], (line) => ({ returned: line.returned + (parts.get(line) ?? 0) }));
  const good = step.qty - step.damaged;
  if (good === 0) return { step, order: next };

  const lots = shippedLots(order, item.sku);
  const lot = lots.find((one) => (step.lot === undefined ? lots.length === 1 : one.lot === step.lot));
  if (lots.length > 0 && !lot) {
    const names = lots.map((one) => one.lot).join(', ');
    return refuse(
      'invalid',
      `Name the lot of ${label}. Shipped: ${names}.`,
      `请指定 ${label} 的批次。已发批次：${names}。`,
    );
  }
  const place = destination(item, { ...step, ...lot });
  if (isRefusal(place)) return place;
  const legs = [{ ...place, delta: good }];
  return { step: { ...step, ...place }, legs, item: post(item, legs), order: next };
}

export function returnable(line: Line): Qty {
  return line.done - line.returned;
}

export function shippedLots(order: Order, sku: string): NonNullable<Line['lots']> {
  return distinctLots(linesOf(order, sku).flatMap((line) => line.lots ?? []));
}

function distinctLots<T extends { lot: string }>(lots: T[]): T[] {
  return [...new Map(lots.map((one) => [one.lot, one])).values()];
}

/** Spreads `qty` over the lines in turn, each taking what it has room for. */
function share(lines: readonly Line[], qty: Qty, room: (line: Line) => Qty): Map<Line, Qty> {
  const parts = new Map<Line, Qty>();
  let left = qty;
  for (const line of lines) {
    const part = Math.min(room(line), left);
    if (part > 0) parts.set(line, part);
    left -= part;
  }
  return parts;
}

function changeLines(order: Order, lines: readonly Line[], change: (line: Line) => Partial<Line>): Order {
  const chosen = new Set(lines);
  return { ...order, lines: order.lines.map((line) => (chosen.has(line) ? { ...line, ...change(line) } : line)) };
}

export function notOnOrder(item: Item, order: Order): Refusal {
  return refuse(
    'invalid',
    `${itemLabel(item)} is not on order ${order.id}.`,
    `订单 ${order.id} 中没有 ${itemLabel(item)}。`,
  );
}

function moreThanOpen(qty: Qty, item: Item, order: Order): Refusal {
  const lines = linesOf(order, item.sku);
  if (lines.length === 0) return notOnOrder(item, order);
  const open = formatQty(sum(lines, openQty));
  return refuse(
    'stale',
    `Order ${order.id} has ${open} of ${itemLabel(item)} open, not ${formatQty(qty)}.`,
    `订单 ${order.id} 的 ${itemLabel(item)} 未完成数量为 ${open}，不足 ${formatQty(qty)}。`,
  );
}

function closed(order: Order): Refusal {
  return refuse('stale', `Order ${order.id} is closed.`, `订单 ${order.id} 已关闭。`);
}
