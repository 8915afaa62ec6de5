import { createHash } from 'node:crypto';

/** 96 bits of SHA-256, as hex: an id that is the same on every delivery of a request. */
export function shortHash(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 24);
}

export function isShortHash(text: unknown): text is string {
  return typeof text === 'string' && /^[0-9a-f]{24}$/.test(text);
}
