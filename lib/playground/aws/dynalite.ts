import { createRequire } from 'node:module';
import type { Json } from '../wire.ts';

/** dynalite's parts, which it does not export or type. This is why its version is pinned. */
const load = createRequire(import.meta.url);

export type Item = Record<string, Json>;

export type Done<T = unknown> = (error: unknown, value?: T) => void;

export const internals: {
  itemSize(item: Item): number;
  capacityUnits(item: Item | undefined, isRead: boolean): number;
} = load('dynalite/db');

const validations: {
  checkTypes(input: Json, types: unknown): Json;
  checkValidations(input: Json, types: unknown, custom: unknown, store: unknown): void;
} = load('dynalite/validations');

// dynalite takes a quarter of a large import's time to parse the same condition again. One without placeholders
// parses alike every time.
const conditions: { parse(text: string, options: unknown): unknown } = load('dynalite/db/conditionParser');
const parseCondition = conditions.parse;
const parsed = new Map<string, unknown>();
conditions.parse = (text, options) => {
  if (/[:#]/.test(text)) return parseCondition(text, options);
  if (!parsed.has(text)) parsed.set(text, parseCondition(text, options));
  return parsed.get(text);
};

/** An answer of DynamoDB's, as dynalite throws it. */
export interface Refusal {
  statusCode: number;
  body: { __type: string; message?: string } & Json;
}

export function isRefusal(error: unknown): error is Refusal {
  return typeof error === 'object' && error !== null && 'statusCode' in error;
}

export function refusal(type: string, message: string, fields?: Json): Refusal {
  return { statusCode: 400, body: { __type: `com.amazonaws.dynamodb.v20120810#${type}`, message, ...fields } };
}

const parts = new Map<string, unknown>();

function part<T>(folder: string, action: string): T {
  const path = `dynalite/${folder}/${action[0]?.toLowerCase()}${action.slice(1)}`;
  if (!parts.has(path)) parts.set(path, load(path));
  return parts.get(path) as T;
}

/** Runs one request through dynalite's validator and action, against our store. */
export function runAction(store: unknown, action: string, input: Json): Promise<Json> {
  return new Promise((resolve, reject) => {
    const { types, custom } = part<{ types: unknown; custom: unknown }>('validations', action);
    const checked = validations.checkTypes({ ...input }, types);
    validations.checkValidations(checked, types, custom, store);
    const act = part<(store: unknown, input: Json, done: Done<Json>) => void>('actions', action);
    act(store, checked, (error, reply) => (error ? reject(error) : resolve(reply ?? {})));
  });
}
