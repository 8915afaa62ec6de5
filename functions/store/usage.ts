import type { Day } from '../warehouse/days.ts';
import { sum } from '../warehouse/quantity.ts';
import { type Key, type Row, ttlAt } from './row.ts';
import { addToCounter, getRows, type Table } from './table.ts';

const MINUTE_MS = 60_000;
const KEEP_TOKENS_MS = 2 * 24 * 60 * MINUTE_MS;
/** Every sentence adds to the day's tokens, so the sum is spread over this many partitions. */
const TOKEN_SHARDS = 8;

/** Counts one more sentence from `user`, and returns how many that makes in this minute. */
export function countRequest(table: Table, user: string, nowMs: number): Promise<number> {
  const key = { pk: `RATE#${user}`, sk: String(Math.floor(nowMs / MINUTE_MS)) };
  return addToCounter(table, key, 1, ttlAt(nowMs + MINUTE_MS));
}

function tokensKey(day: Day, shard: number): Key {
  return { pk: `TOKENS#${shard}`, sk: day };
}

export async function tokensSpent(table: Table, day: Day): Promise<number> {
  const keys = Array.from({ length: TOKEN_SHARDS }, (_, shard) => tokensKey(day, shard));
  const rows = (await getRows(table, keys)) as ((Row & { tally: number }) | undefined)[];
  return sum(rows, (row) => row?.tally ?? 0);
}

export async function spendTokens(table: Table, day: Day, tokens: number, nowMs: number): Promise<void> {
  await addToCounter(table, tokensKey(day, nowMs % TOKEN_SHARDS), tokens, ttlAt(nowMs + KEEP_TOKENS_MS));
}
