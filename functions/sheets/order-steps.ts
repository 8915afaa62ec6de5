import { toCode } from '../warehouse/codes.ts';
import { newItem } from '../warehouse/item.ts';
import {
  type Line,
  linesOf,
  type Order,
  type OrderDetails,
  type OrderKind,
  type OrderStatus,
  openByItem,
  summarize,
} from '../warehouse/order.ts';
import type { AddLineStep, Step } from '../warehouse/steps.ts';
import { words } from '../warehouse/words.ts';
import { fullName, type Identified, notInCatalogue } from './identify.ts';
import { agreed, inBaseUnits } from './item-edits.ts';
import { kindOf, kindOfHeaders, statusOf } from './order-terms.ts';
import { type Group, groupBy, type Job, leaveOut } from './plan.ts';
import type { Row } from './table.ts';

export interface OrderGroup extends Group {
  known?: Order;
  kind: OrderKind;
  status: OrderStatus;
  /** Neither the file nor the books say. */
  assumed: { kind: boolean; status: boolean };
  /** All that the file lists, whether or not the books have them already. */
  lines: AddLineStep[];
}

/** A file only adds to an order, or moves it on. It never reopens one or alters a line, so an old file does no harm. */
export function orderGroup(job: Job, id: string, rows: Row[], items: Map<Row, Identified>, known?: Order): OrderGroup {
  const { options, table, stamp } = job;
  const was = known && summarize(known).status;
  const chosen = options.state && ({ open: 'open', past: 'done' } as const)[options.state];
  const said = new Map(rows.map((row) => [row, chosen ?? statusOf(row, table.layout, stamp.today)]));
  // Some systems give an order's status on its first line only.
  const stated = (['open', 'done', 'cancelled'] as const).find((one) => [...said.values()].includes(one));
  const status = stated ?? was ?? 'open';
  const typed = rows.map(kindOf).find(Boolean);
  const kind = typed ?? options.orders ?? kindOfHeaders(table.layout) ?? known?.kind ?? 'sales';
  const partyField = kind === 'sales' ? 'customer' : 'supplier';
  const earliest = (field: 'placed' | 'due'): string | undefined =>
    rows.flatMap(({ values }) => values[field] ?? []).sort()[0];
  const details = {
    party: agreed(rows, partyField, (values) => values[partyField]),
    placed: earliest('placed'),
    due: earliest('due'),
  };

  if (known && (known.kind !== kind || (known.party && toCode(details.party ?? known.party) !== toCode(known.party)))) {
    leaveOut(rows, words(`Another order already has the number ${id}.`, `订单号 ${id} 已被另一张订单使用。`));
  }
  if (status === 'cancelled' && was && was !== 'cancelled') {
    leaveOut(
      rows,
      words(
        `Order ${id} is not cancelled here. Use /stock cancel ${id}`,
        `订单 ${id} 在系统中未取消。请用 /stock cancel ${id}`,
      ),
    );
  }

  const listed = rows.flatMap((row) => {
    const found = items.get(row);
    if (!found) return [];
    const state = said.get(row) ?? status;
    if (state === 'cancelled' && was !== 'cancelled' && status !== 'cancelled') {
      leaveOut([row], words('The line is cancelled. Delete its row.', '该行已取消，请删除。'));
    }
    return [{ found, step: lineOf(job, id, kind, found, state) }];
  });
  const added = [...groupBy(listed, ({ step }) => step.sku)].flatMap(([sku, same]) => {
    const held = known ? linesOf(known, sku).filter(({ qty }) => qty > 0) : [];
    if (held.length === 0) return same;
    for (const { found, step } of same) {
      const index = held.findIndex((line) => isSameLine(line, step, found.row));
      if (index >= 0) held.splice(index, 1);
      else
        leaveOut(
          [found.row],
          words(
            `Order ${id} has ${sku} with other figures. Use /stock amend to change them.`,
            `订单 ${id} 已有 ${sku}，但数字不同。请用 /stock amend 修改。`,
          ),
        );
    }
    return [];
  });
  const isAdded = new Set(added);
  const fresh = listed.filter((one) => isAdded.has(one));
  if (known?.closed && fresh.some(({ step }) => step.past !== step.qty)) {
    leaveOut(
      rows,
      words(
        `Order ${id} is closed or cancelled, and takes no open lines.`,
        `订单 ${id} 已关闭或取消，不能再添加未完成的行。`,
      ),
    );
  }

  const differs = ([key, value]: [string, unknown]): boolean =>
    value !== undefined && value !== known?.[key as keyof OrderDetails];
  const set: Partial<OrderDetails> = Object.fromEntries(Object.entries(details).filter(differs));
  const steps: Step[] = [
    ...new Map(fresh.flatMap(({ found }) => (found.known ? [] : [[found.sku, found]]))).values(),
  ].map(({ sku, row }) => ({
    kind: 'item',
    sku,
    create: true,
    set: { name: fullName(row.values), unit: row.values.unit },
  }));
  const ends = status !== 'open' && (was ?? 'open') === 'open';
  const ending = status === 'done' ? { closed: true, past: true } : { closed: true };
  const lines = fresh.map(({ step }, index) => ({ ...step, index: (known?.lines.length ?? 0) + index }));
  const endsAtOnce = ends && !known && lines.every(({ qty, past }) => past === qty);
  if (!known || Object.keys(set).length > 0) {
    steps.push({
      kind: 'order',
      order: id,
      create: known ? undefined : kind,
      set: endsAtOnce ? { ...set, ...ending } : set,
    });
  }
  steps.push(...lines);
  if (ends && !endsAtOnce) {
    const open = [...(known ? openByItem(known).keys() : [])];
    // What a finished or cancelled order never got was given up.
    const short = new Set(lines.filter(({ qty, past }) => past !== qty).map(({ sku }) => sku));
    steps.push(
      ...open.map((sku): Step => ({ kind: 'amend', order: id, sku, past: true })),
      ...[...short].map((sku): Step => ({ kind: 'drop', order: id, sku })),
      { kind: 'order', order: id, set: ending },
    );
  }
  const assumed = { kind: !known && !typed, status: !known && (!stated || Boolean(chosen)) };
  return {
    rows,
    steps,
    known,
    kind,
    status: was && was !== 'open' ? was : status,
    assumed,
    lines: listed.map(({ step }) => step),
  };
}

function lineOf({ options }: Job, order: string, kind: OrderKind, found: Identified, status: OrderStatus): AddLineStep {
  const { row, sku, known } = found;
  const { qty: given, done, price, cost, discount, unit = '' } = row.values;
  const item = known ?? { ...newItem(sku, 0), unit };
  if (!known && !options.unknown) leaveOut([row], notInCatalogue(sku));
  if (!given) leaveOut([row], words('The line has no quantity.', '该行没有数量。'));
  const qty = inBaseUnits(item, row, given ?? 0);
  const past = done === undefined ? (status === 'done' ? qty : 0) : inBaseUnits(item, row, done);
  if (past > qty) leaveOut([row], words('More is fulfilled than was ordered.', '已完成数量大于订单数量。'));
  return {
    kind: 'add_line',
    order,
    sku,
    qty,
    price: kind === 'sales' ? (price ?? item.price) : (cost ?? price ?? item.cost),
    discount: discount === '0' ? undefined : discount,
    past: past || undefined,
  };
}

/** A price that the file leaves out came from the catalogue, which may have changed since. */
function isSameLine(line: Line, step: AddLineStep, { values }: Row): boolean {
  const isPriced = (values.price ?? values.cost) !== undefined;
  return (
    (step.qty === line.qty || step.qty === line.qty - line.dropped) &&
    (!isPriced || Number(line.price) === Number(step.price)) &&
    Number(line.discount ?? 0) === Number(step.discount ?? 0)
  );
}
