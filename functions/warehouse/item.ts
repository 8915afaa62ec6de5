import type { Day } from './days.ts';
import type { Decimal } from './money.ts';
import { formatQty, type Qty, sum } from './quantity.ts';

/** What a manager edits. */
export interface ItemDetails {
  name: string;
  aliases: string[];
  barcodes: string[];
  /** The base unit; empty for plain pieces. */
  unit: string;
  fractional: boolean;
  packs: Pack[];
  /** Whether every receipt must name a lot. */
  lots: boolean;
  /** The moving-average cost of one base unit. */
  cost?: Decimal;
  price?: Decimal;
  reorderLevel?: Qty;
  supplier?: string;
  archived: boolean;
}

export interface Pack {
  name: string;
  size: Qty;
}

/** Where stock lies. An empty location or lot means that nobody named one. */
export interface Place {
  location: string;
  lot: string;
  expiry?: Day;
}

export interface Balance extends Place {
  qty: Qty;
}

export interface Item extends ItemDetails {
  sku: string;
  /** Only the places that hold something. */
  balances: Balance[];
  /** Open sales demand. */
  committed: Qty;
  /** Open purchases. */
  inbound: Qty;
  /** Where a receipt that names no location goes: the last location that stock was put in. */
  home: string;
  /** The change that last counted each location. A count settles everything before it. */
  counts: { location: string; change: string }[];
  /** How many of its movements were undone. An undo moves no goods, so it outdates a count that waits. */
  undos?: number;
  /** How many ledger entries the item has. */
  entries: number;
  createdAtMs: number;
  movedAtMs: number;
  /** When stock last left by an issue or a shipment. */
  usedAtMs?: number;
}

export function newItem(sku: string, nowMs: number): Item {
  return {
    sku,
    name: sku,
    aliases: [],
    barcodes: [],
    unit: '',
    fractional: false,
    packs: [],
    lots: false,
    archived: false,
    balances: [],
    committed: 0,
    inbound: 0,
    home: '',
    counts: [],
    entries: 0,
    createdAtMs: nowMs,
    movedAtMs: 0,
  };
}

export function onHand(item: Item): Qty {
  return sum(item.balances, (balance) => balance.qty);
}

export function available(item: Item): Qty {
  return onHand(item) - item.committed;
}

export function isLow(item: Item): boolean {
  return !item.archived && item.reorderLevel !== undefined && available(item) <= item.reorderLevel;
}

export function itemLabel({ sku, name }: { sku: string; name: string }): string {
  return name.toUpperCase().split(' ').includes(sku) ? name : `${name} (${sku})`;
}

export function withUnit(qty: Qty, { unit }: Item): string {
  return `${formatQty(qty)} ${unit}`.trim();
}
