import { expire } from '../approvals/decide.ts';
import { waitingProposals } from '../store/proposals.ts';
import { readSettings } from '../store/team.ts';
import { briefOf } from '../tools/reports/brief.ts';
import { localTime } from '../warehouse/days.ts';
import { conclude, handOn } from './conclude.ts';
import { type Origin, unlessRefused } from './deliver.ts';
import { once } from './notices.ts';
import { showViews } from './reply.ts';
import type { Run } from './run.ts';
import { alertChannelOf, managersOf } from './staff.ts';
import { contextOf } from './visit.ts';

/** A change that is still half applied this long after its approval may have lost its job. */
const STALLED_MS = 10 * 60_000;

/** Every quarter of an hour. */
export async function onTick(run: Run): Promise<void> {
  const nowMs = run.now();
  for await (const { doc } of waitingProposals(run.table)) {
    const dueAtMs = doc.state === 'applying' ? (doc.decision?.atMs ?? 0) + STALLED_MS : doc.expiresAtMs;
    if (nowMs >= dueAtMs) await handOn(run, doc.id, `due:${doc.id}:${nowMs}`);
  }
  await sendBrief(run, nowMs);
  await (await import('../search/indexing.ts')).tidyIndex(run.table);
}

export async function onProposalJob(run: Run, id: string): Promise<void> {
  const verdict = await expire({ records: run.records, nowMs: run.now(), requestId: run.id }, id);
  if (verdict.outcome !== 'unknown') await conclude(run, verdict.proposal);
}

async function sendBrief(run: Run, nowMs: number): Promise<void> {
  const settings = await readSettings(run.records);
  const [day, time = ''] = localTime(nowMs, settings.timeZone).split(' ');
  const hoursLate = settings.briefHour === 'off' ? -1 : Number(time.slice(0, 2)) - settings.briefHour;
  // The hour after counts too, because a change of clocks can skip the chosen one.
  if (hoursLate !== 0 && hoursLate !== 1) return;
  const channel = await alertChannelOf(run, settings);
  const managers = await managersOf(run);
  // Orders are not for everyone in a channel, so it gets a viewer's brief and each manager their own.
  const readers = [
    ...managers.map(({ id }): [string, Origin] => [id, { user: id, room: 'direct' }]),
    ...(channel && managers[0]
      ? [[channel, { user: managers[0].id, room: 'direct', channel }] as [string, Origin]]
      : []),
  ];
  for (const [reader, origin] of readers) {
    await once(run, `brief ${day} ${reader}`, async () => {
      const own = { ...(await contextOf(run, origin.user)), requestId: `brief ${day} ${reader}` };
      const context = origin.channel ? { ...own, person: { id: '', role: 'viewer' as const } } : own;
      await unlessRefused(showViews({ run, origin, context }, [(await briefOf(context)).view]));
    });
  }
}
