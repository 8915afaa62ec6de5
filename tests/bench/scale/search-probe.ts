import { openTable } from '../../../functions/store/table.ts';

// One cold worker: it loads the worker's code, searches once for argv[2], then times the other queries warm.

const SENTENCES = [
  'hi, took 12 of the blue nitrile gloves and two brass valves for line 2 this morning, thanks',
  '二号线今天上午领了12个蓝色丁腈手套和两个黄铜球阀',
];
const ROUNDS = 9;

async function timed(run: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await run();
  return performance.now() - start;
}

async function median(run: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  while (times.length < ROUNDS) times.push(await timed(run));
  return Math.round(times.sort((a, b) => a - b)[(ROUNDS - 1) / 2]);
}

const [first, ...queries] = process.argv.slice(2);
await import('../../../functions/worker.ts');
const table = openTable(process.env);
const coldMs = await timed(async () => {
  const { searchItems } = await import('../../../functions/search/search.ts');
  if ((await searchItems(table, first)).candidates.length === 0) throw new Error(`Nothing found for ${first}`);
});
const sinceStartMs = performance.now();
const peakMb = process.resourceUsage().maxRSS / 1024;

const { itemsMentioned, searchItems } = await import('../../../functions/search/search.ts');
const warmMs = {};
for (const query of queries) warmMs[query] = await median(() => searchItems(table, query));
for (const sentence of queries.length > 0 ? SENTENCES : []) {
  warmMs[sentence] = await median(() => itemsMentioned(table, sentence));
}
console.log(JSON.stringify({ coldMs, sinceStartMs, peakMb, warmMs }));
table.client.destroy();
