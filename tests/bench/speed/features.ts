import assert from 'node:assert/strict';
import { applyCommands } from '../../../lib/playground/direct.ts';
import { cardOf } from '../../support/outcomes.ts';
import { percentile, startTimedRig } from './timing.ts';

const RUNS = 5;
const user = 'UMANAGER';
const times = (length, make) => Array.from({ length }, (_, n) => make(n));

/** Median milliseconds of each feature, with 500 items, 50 orders and 10-line lists, and with ten times each. */
export async function features() {
  const [usual, tenfold] = [await atScale(1), await atScale(10)];
  return Object.fromEntries(Object.keys(usual).map((name) => [name, { usual: usual[name], '10x': tenfold[name] }]));
}

async function atScale(scale: number) {
  const [items, orders, lines] = [500 * scale, 50 * scale, 10 * scale];
  const { rig, timed } = await startTimedRig({ empty: true });
  const nouns = ['bolt', 'washer', 'hose', 'valve', 'gasket', 'bracket', 'filter'];
  const setUp = [
    [
      ...times(20, (n) => `location add R${n}`),
      ...times(
        items,
        (n) => `new P${n} ${nouns[n % 7]} ${n}mm cost=2 price=3 reorder=${n % 10 ? 5 : 900} supplier=Mill`,
      ),
    ],
    times(items, (n) => `in P${n} 800 R${n % 20}`),
    times(orders * 3, (n) => `sell Acme P${n % items} 2 order=O${Math.floor(n / 3)} due=today`),
  ];
  for (const [index, commands] of setUp.entries()) {
    await applyCommands(rig.table, { user, commands, requestId: `set-up ${index}`, nowMs: Date.now() });
  }

  const taken = {};
  async function note(name, request) {
    const outcome = await timed(request);
    assert.doesNotMatch(outcome.messages[0]?.text ?? '', /^⚠️/, name);
    taken[name] = [...(taken[name] ?? []), outcome.ms];
    return outcome;
  }
  const say = (name, text, file?) => note(name, () => rig.say({ user, text, file }));
  const click = (name, outcome, action = 'approve') =>
    note(name, () => rig.click({ user, ts: cardOf(outcome, action).ts, action }));
  const change = async (name, text, file?) => click(`${name}: Approve`, await say(name, text, file));
  const list = (rest) => times(lines, (n) => `P${n} ${rest}`).join(', ');

  for (let run = 0; run < RUNS; run += 1) {
    for (const read of [
      'valve 3mm',
      'location R1',
      'orders',
      'low',
      'value',
      'period',
      'dead',
      'expiring',
      'trend P1',
      'brief',
    ]) {
      await say(`/stock ${read}`, `/stock ${read}`);
    }
    await click('Show more', await say('/stock history', '/stock history'), 'more');
    await click('a choice', await say('a vague name', '/stock in valve 1'), 'choose_0');
    await note('App Home', () => rig.home(user));
    await change('a new item', `/stock new N${run} Spare part`);
    await change('a count', `/stock count P${items - 1} ${790 - run}`);
    await click(
      'undo of a list: Approve',
      await click('undo of a list', await change('a list', `in ${list(1)}`), 'undo'),
    );
    await change('a new order', `/stock sell Acme ${list(1)} order=B${run}`);
    await say('an order', `/stock order B${run}`);
    await say('a pick list', `/stock pick B${run}`);
    await change('a shipment', `/stock ship B${run}`);
    const rows = times(10 * lines, (n) => `U${run}-${n},Part ${n},${n + 1}`);
    const base64 = Buffer.from(['SKU,Name,Quantity', ...rows].join('\n')).toString('base64');
    await change('an upload of 10 times a list', '', { name: 'stock.csv', base64 });
    await say('/stock export stock', '/stock export stock');
  }
  await rig.stop();
  return Object.fromEntries(Object.entries(taken).map(([name, values]) => [name, Math.round(percentile(values, 0.5))]));
}
