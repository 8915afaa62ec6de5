import Big from 'big.js';
import { z } from 'zod';
import { MAX_CODE_LENGTH } from '../warehouse/codes.ts';
import type { Decimal } from '../warehouse/money.ts';
import { MAX_UNITS } from '../warehouse/quantity.ts';

// The arguments that several tools share.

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
/** Where a page starts. Only buttons supply it. */
export const at = z.string().min(1).max(1024).optional();

/** What turns `qty` into "5 cases + 3". */
export const packs = {
  unit: code.optional(),
  loose: qtyOrZero.optional(),
};

export const place = { location: code.optional(), lot: code.optional() };

/** A number prints as the shortest decimal that reads back as it, so 39.9 stays exactly 39.9. */
export function decimal(value: number | undefined): Decimal | undefined {
  return value === undefined ? undefined : new Big(value).toFixed();
}
