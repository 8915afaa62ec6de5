import { toCode } from '../warehouse/codes.ts';
import type { Day } from '../warehouse/days.ts';
import {
  type Line,
  type Order,
  type OrderKind,
  type OrderStatus,
  type OrderSummary,
  summarize,
} from '../warehouse/order.ts';
import { type Listed, listed, type Paging } from './paging.ts';
import { docOf, type Key, pack, type Row, unpack } from './row.ts';
import { LAST, queryShards, shardOf } from './shards.ts';
import { query, type Table } from './table.ts';

export function orderKey(id: string): Key {
  return { pk: `ORDER#${id}`, sk: 'ORDER' };
}

/** The lines are deflated into the order's own row, so that any order is one read and one write. */
export function orderRow(order: Order): Row {
  const summary = summarize(order);
  const { id, kind, status, due, placed } = summary;
  const open = status === 'open';
  const byDate = `${due ?? (open ? '9999' : placed)}#${id}`;
  const openFirst = `${open ? 0 : 1}#${byDate}`;
  return {
    ...orderKey(id),
    doc: JSON.stringify(summary),
    bulk: pack(order.lines),
    g1pk: shardOf(`ORDERS#${kind}#${status}`, id),
    g1sk: byDate,
    g2pk: shardOf('PARTIES', id),
    g2sk: `${toCode(order.party).slice(0, 200)}\t${openFirst}`,
    g3pk: `OWNER#${order.owner}`,
    g3sk: openFirst,
  };
}

export function orderOfRow(row: Row): Order {
  const {
    status: _status,
    amount: _amount,
    lineCount: _count,
    started: _started,
    ...header
  } = docOf<OrderSummary>(row);
  return { ...header, lines: row.bulk ? unpack<Line[]>(row.bulk) : [] };
}

type Orders = AsyncGenerator<Listed<OrderSummary>>;

/** Open orders come soonest due first; the others, latest first. `dueBy` applies to open orders. */
export function ordersByStatus(
  table: Table,
  { kind, status, dueBy }: { kind: OrderKind; status: OrderStatus; dueBy?: Day },
  { at, pageSize }: Paging = {},
): Orders {
  const range = status === 'open' ? { from: at, to: dueBy && dueBy + LAST } : { to: at, descending: true };
  return listed(queryShards(table, { ...range, index: 'g1', partition: `ORDERS#${kind}#${status}`, pageSize }), 'g1');
}

/** The orders of every customer or supplier whose name starts with `party`: all orders, when it is empty. */
export function ordersByParty(table: Table, party: string, { at, pageSize }: Paging = {}): Orders {
  const prefix = toCode(party);
  const range = { from: at ?? prefix, to: prefix + LAST, pageSize };
  return listed(queryShards(table, { ...range, index: 'g2', partition: 'PARTIES' }), 'g2');
}

/** Open orders first. */
export function ordersByOwner(table: Table, owner: string, { at, pageSize }: Paging = {}): Orders {
  return listed(query(table, { index: 'g3', partition: `OWNER#${owner}`, from: at, pageSize }), 'g3');
}
