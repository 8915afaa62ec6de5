import { setTimeout as sleep } from 'node:timers/promises';
import { getItems, openRecords } from '../../../functions/store/records.ts';
import { verifyBooks } from '../../../functions/store/verify.ts';
import { onHand } from '../../../functions/warehouse/item.ts';
import { createWorker } from '../../../functions/worker.ts';
import { applyCommands } from '../../../lib/playground/direct.ts';
import { cardOf } from '../../support/outcomes.ts';
import { forkedWorkers } from '../forked.ts';
import { percentile, startTimedRig } from './timing.ts';

const [PEOPLE, ITEMS, PER_SECOND, SECONDS] = [200, 500, 30, 120];

/** Requests leave on a fixed schedule, answered or not: a third look up, a third ask for a change, a third approve. */
export async function underLoad() {
  const users = Array.from({ length: PEOPLE }, (_, n) => `ULOAD${n}`);
  const skus = Array.from({ length: ITEMS }, (_, n) => `L${n}`);
  // The first instance takes every job that it is free for, so it is the one whose memory is watched.
  const forked = forkedWorkers();
  const { rig, timed } = await startTimedRig({
    empty: true,
    users: users.map((id) => ({ id })),
    createWorker: (env, options) =>
      forked.workers.length === 0 ? forked.createWorker(env) : createWorker(env, options),
  });
  const commands = [...users.map((id) => `role @${id} clerk`), ...skus.map((sku) => `new ${sku}`)];
  await applyCommands(rig.table, { user: 'UADMIN', commands, requestId: 'load', nowMs: Date.now() });

  const expected = new Map(skus.map((sku) => [sku, 0]));
  const [requests, cards, rssMb] = [[], [], []];
  async function send(n: number) {
    const [turn, user] = [Math.floor(n / 3), users[(n * 7) % PEOPLE]];
    if (n % 3 === 0) return timed(() => rig.say({ user, text: skus[(turn * 31) % ITEMS] }));
    if (n % 3 === 1) {
      const [sku, qty] = [turn % 5 === 0 ? skus[0] : skus[(turn * 37) % ITEMS], 1 + (turn % 9)];
      expected.set(sku, expected.get(sku) + qty * 1000);
      cards[turn] = { user, asked: timed(() => rig.say({ user, text: `/stock in ${sku} ${qty}` })) };
      return cards[turn].asked;
    }
    const { ts } = cardOf(await cards[turn].asked);
    return timed(() => rig.click({ user: cards[turn].user, ts, action: 'approve' }));
  }

  const startMs = performance.now();
  for (let n = 0; n < PER_SECOND * SECONDS; n += 1) {
    await sleep(Math.max(startMs + (1000 * n) / PER_SECOND - performance.now(), 0));
    requests.push(send(n).then(({ ackMs, ms, messages }) => ({ ackMs, ms, isAnswered: messages.length > 0 })));
    if ((n + 1) % (PER_SECOND * 20) === 0) rssMb.push(Math.round(forked.workers[0].usage.rss / 2 ** 20));
  }
  const results = await Promise.all(requests);
  const items = await getItems(openRecords(rig.table), skus);
  const { problems } = await verifyBooks(rig.table);
  await rig.stop();
  forked.stop();
  return {
    requests: results.length,
    unanswered: results.filter(({ isAnswered }) => !isAnswered).length,
    'wrong balances': skus.filter((sku) => onHand(items.get(sku)) !== expected.get(sku)).length + problems.length,
    'slowest ack, ms': percentile(
      results.map(({ ackMs }) => ackMs),
      1,
    ),
    'answer p95, ms': percentile(
      results.map(({ ms }) => ms),
      0.95,
    ),
    'jobs of the watched worker': forked.workers[0].jobs,
    'its MB, every 20 s': rssMb.join(' '),
  };
}
