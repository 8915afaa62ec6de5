import { WORKSPACE_ADMINS } from '../people/opening.ts';
import type { Operation } from '../scene.ts';
import { type Books, figure, type Sheet, UNIT } from './books.ts';
import type { Change } from './changes.ts';

// Who may do what, written again from the table of roles.

export const RANK = { none: 0, viewer: 1, clerk: 2, manager: 3, admin: 4 };

/** The highest rank that a person has held from that moment on. */
export function rankSince(books: Books, user: string, atMs: number): number {
  if (user === 'UEXTERNAL') return RANK.none;
  if (WORKSPACE_ADMINS.includes(user)) return RANK.admin;
  const byDefault = user.startsWith('UGUEST') ? 'none' : 'viewer';
  return Math.max(...books.since(`role ${user}`, atMs).map(({ role = byDefault }) => RANK[role as keyof typeof RANK]));
}

export function rankToAsk(change: Change): number {
  if (change.undoes) return rankToAsk(change.undoes);
  const kinds = change.steps.map(({ kind }) => kind);
  if (kinds.includes('role') || kinds.includes('settings')) return RANK.admin;
  return kinds.includes('item') || change.isImport ? RANK.manager : RANK.clerk;
}

function isSensitive(change: Change, settings: Sheet): boolean {
  const moved = new Map<string, number>();
  for (const step of change.steps) {
    if (step.kind === 'write_off') return true;
    if (step.kind === 'count') {
      const seen = step.seen?.qty ?? 0;
      const variance = Math.abs(step.qty - seen);
      if (variance > UNIT && variance * 100 > seen * figure(settings, 'largeVariancePercent')) return true;
    } else if ('qty' in step && step.kind !== 'amend' && step.kind !== 'return') {
      moved.set(step.sku, (moved.get(step.sku) ?? 0) + step.qty);
    }
  }
  const isLarge = [...moved.values()].some((qty) => qty > figure(settings, 'largeQty'));
  return isLarge || change.isImport || (change.undoes !== undefined && change.undoes.requester !== change.requester);
}

/** Under some role and some settings that were in force while the click was on its way. */
export function mayApprove(books: Books, change: Change, { user, sentAtMs }: Operation): boolean {
  const rank = rankSince(books, user, sentAtMs);
  const isOwn = user === change.requester;
  return books.since('settings', sentAtMs).some((settings) => {
    const sensitive = isSensitive(change, settings);
    if (isOwn && sensitive && settings.secondPerson) return false;
    return rank >= Math.max(rankToAsk(change), isOwn && !sensitive ? RANK.clerk : RANK.manager);
  });
}

export function mayReject(books: Books, change: Change, { user, sentAtMs }: Operation): boolean {
  return user === change.requester || rankSince(books, user, sentAtMs) >= Math.max(rankToAsk(change), RANK.manager);
}
