import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import { SIDES, type SideName, startSide } from '../../evals/model/sides.ts';
import { startModel } from '../../support/model.ts';
import { spread } from './timing.ts';

/** A published mean for gpt-4.1-mini. */
const MODEL_MS = 1300;
/** Nearly all of the time is spent waiting for the stand-in, so several rigs can share the machine. */
const LANES = 6;

/** The time to the answer or card of each eval case, with a stand-in that makes the calls that each side really made. */
export async function answers() {
  const lines = readFileSync(new URL('../baseline/calls.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const cases = lines.map((line) => JSON.parse(line));
  const results = {};
  for (const name of SIDES) {
    const lanes = Array.from({ length: LANES }, (_, lane) => cases.filter((_, at) => at % LANES === lane));
    const started = await pMap(lanes, () => startLane(name), { concurrency: 1 });
    results[name] = (await Promise.all(started.map((play, lane) => play(lanes[lane], lane)))).flat();
  }
  // A reply that never touched a tool is quick, and is no answer.
  const usedTool = ({ baseline }) => baseline.at(-1).some(({ calls }) => calls.length > 0);
  return { ...compared('all', results, () => true), ...compared('baseline used a tool', results, usedTool) };
}

function compared(label: string, results, isCounted) {
  const [ours, theirs] = SIDES.map((name) => {
    const own = results[name].filter(({ one }) => isCounted(one));
    const calls = own.reduce((sum, result) => sum + result.calls, 0) / own.length;
    return { cases: own.length, ...spread(own.map(({ ms }) => ms)), 'model calls': +calls.toFixed(2) };
  });
  const ratio = (key) => +(theirs[key] / ours[key]).toFixed(2);
  return {
    [`${label}: storekeeper`]: ours,
    [`${label}: baseline`]: theirs,
    [`${label}: times sooner`]: { median: ratio('median'), p95: ratio('p95') },
  };
}

async function startLane(name: SideName) {
  const model = await startModel();
  const side = await startSide(name, { ...model.env, MODEL_REQUESTS_PER_MINUTE: '1000' });
  model.script({ text: 'Hello.' });
  await side.say('UCLERK', 'good morning to you');

  return async (cases, lane: number) => {
    await sleep((lane * MODEL_MS) / LANES);
    const results = [];
    for (const one of cases) {
      await side.forget(one.user);
      for (const [turn, text] of one.say.entries()) {
        const isTimed = turn === one.say.length - 1;
        // A call that the recording does not have costs its time too.
        const replies = [...one[name][turn], ...Array(6).fill({ text: '' })];
        model.script(...replies.map((reply) => () => sleep(isTimed ? MODEL_MS : 0, reply)));
        const { ms } = await side.say(one.user, text);
        if (isTimed) results.push({ one, ms, calls: model.requests.length });
      }
    }
    await Promise.all([side.rig.stop(), model.stop()]);
    return results;
  };
}
