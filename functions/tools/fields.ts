import Big from 'big.js';
import * as z from 'zod';
import { MAX_CODE_LENGTH } from '../warehouse/codes.ts';
import type { Decimal } from '../warehouse/money.ts';
import { MAX_UNITS } from '../warehouse/quantity.ts';

// The arguments that several tools share.

const internals = new WeakSet<object>();

/** An argument that only the parser or a button fills in. Neither the model nor help is told of it. */
function internal<Schema extends object>(schema: Schema): Schema {
  internals.add(schema);
  return schema;
}

export function isInternal(schema: object): boolean {
  return internals.has(schema);
}

export const name = z.string().min(1).max(300);
export const code = z.string().min(1).max(MAX_CODE_LENGTH);
export const productId = name;
export const orderId = code;
export const qty = z.number().positive().max(MAX_UNITS);
export const qtyOrZero = z.number().min(0).max(MAX_UNITS);
export const money = z.number().min(0).max(1e12);
export const percent = z.number().min(0).max(100);
export const note = z.string().min(1).max(500);
export const day = z.string().min(1).max(40);
/** Where a page starts. */
export const at = internal(z.string().min(1).max(1024).optional());
/** What a price that came with a pack is for. */
export const per = internal(z.enum(['unit', 'pack']).optional());

/** What turns `qty` into "5 cases + 3". */
export const packs = {
  unit: code.optional(),
  loose: qtyOrZero.optional(),
  loose_unit: internal(code.optional()),
};

export const place = { location: code.optional(), lot: code.optional() };

/** A number prints as the shortest decimal that reads back as it, so 39.9 stays exactly 39.9. */
export function decimal(value: number | undefined): Decimal | undefined {
  return value === undefined ? undefined : new Big(value).toFixed();
}
