import { createHash } from 'node:crypto';
import { SCOPES } from '../../functions/slack/surface.ts';
import { openTable as openClientTable } from '../../functions/store/table.ts';
import { applyCommands } from '../../lib/playground/direct.ts';
import { buttonsOf } from '../../lib/playground/slack/blocks.ts';
import { addUser, openWorkspace, type Workspace } from '../../lib/playground/slack/workspace.ts';
import { openBooks, Violation } from './checks/books.ts';
import { type Card, stateOf } from './checks/cards.ts';
import { checkWrite, type Watch } from './checks/changes.ts';
import { checkAnswers, staleCards } from './checks/ending.ts';
import { watchOutput } from './checks/messages.ts';
import { RANK, rankSince } from './checks/rights.ts';
import { compareAll } from './checks/rows.ts';
import type { Condition } from './conditions.ts';
import { type Client, openClient } from './people/client.ts';
import { startCrowd } from './people/crowd.ts';
import { FOUNDER, MORE_USERS, openWarehouse } from './people/opening.ts';
import type { Kind } from './people/requests.ts';
import { openRandom } from './random.ts';
import type { Scene } from './scene.ts';
import { DAY_MS, MINUTE_MS, openClock, takeOverTime } from './world/clock.ts';
import { openFaults } from './world/faults.ts';
import { type Answer, takeOverNetwork } from './world/network.ts';
import { readerOf } from './world/slack.ts';
import { openTable, type Table } from './world/table.ts';
import type { Arrival } from './world/wire.ts';
import { envOf, startWorld } from './world/world.ts';

export interface EpisodeOptions {
  /** Taken out of every write. */
  without?: Condition;
  /** A short episode of these requests alone, and of many races. */
  only?: Kind[];
  /** Prints each operation, call, fault and message. */
  isTraced?: boolean;
}

export interface Episode {
  seed: number;
  operations: number;
  counts: Map<string, number>;
  violations: { promise: string; detail: string }[];
  /** Of every operation, call and fault, with its time. Two runs of a seed have the same one. */
  fingerprint: string;
}

const OPERATIONS = 200;
const SHORT_OPERATIONS = 60;
const START_MS = Date.UTC(2030, 0, 7);

/** A new warehouse, a spell of work under faults, a calm in which all must heal, and the last checks. */
export async function runEpisode(seed: number, options: EpisodeOptions = {}): Promise<Episode> {
  const { isTraced = false } = options;
  const random = openRandom(seed);
  const clock = openClock(START_MS + random.int(0, DAY_MS));
  const history = createHash('sha256');
  const counts = new Map<string, number>();
  const violations: Episode['violations'] = [];
  const count = (what: string, more = 1): void => void counts.set(what, (counts.get(what) ?? 0) + more);
  const scene: Scene = {
    random,
    clock,
    count,
    isTraced,
    // Every tenth episode is all races.
    faults: openFaults(random, (fault) => count(`fault: ${fault}`), options.only !== undefined || seed % 10 === 0),
    operations: [],
    instances: new Map(),
    note({ operation, instance }, what, fault) {
      const who = instance ? `  ${operation.label.split(' ', 1)[0]} ${instance} ` : '';
      const line = `${new Date(clock.now()).toISOString().slice(8, 23)} ${who}${what}${fault ? ` [${fault}]` : ''}`;
      history.update(line);
      if (instance) count('calls');
      if (isTraced) console.log(line);
    },
    violate(promise, detail) {
      violations.push({ promise, detail });
      if (isTraced) console.log(`BROKEN: ${promise}: ${detail}`);
    },
  };
  // On Lambda, this would end the instance.
  const onStray = (error: unknown): void => scene.violate('an unhandled rejection', `${(error as Error).stack}`);
  process.on('unhandledRejection', onStray);
  takeOverTime(clock, random);
  try {
    await play(scene, options);
  } catch (error) {
    if (error instanceof Violation) scene.violate(error.promise, error.message);
    else scene.violate('the simulator failed', `${(error as Error).stack}`);
  } finally {
    process.off('unhandledRejection', onStray);
  }
  return { seed, operations: scene.operations.length, counts, violations, fingerprint: history.digest('hex') };
}

async function play(scene: Scene, { without, only }: EpisodeOptions): Promise<void> {
  const { clock, random } = scene;
  const books = openBooks(clock.now);
  const table = await openTable(scene, (written, by) => by && checkWrite(watch, written, by.operation), without);
  const watch: Watch = { scene, books, rows: table.rows, changes: new Map() };
  const hasBulk = !only && random.chance(0.3);
  await stock(table, openWarehouse(books, random, hasBulk));
  compareAll(table.rows, books);

  const workspace = await openWorkspace(undefined, SCOPES, clock.now);
  for (const user of MORE_USERS) addUser(workspace, user);
  const cards = new Map<string, Card>();
  const queue = startWorld(scene, table, workspace, watchOutput(watch, workspace, cards));
  const client = openClient(scene, workspace, queue);
  const operations = only ? SHORT_OPERATIONS : OPERATIONS;
  startCrowd({ watch, client, workspace, table, cards, hasBulk, only, operations });
  await clock.drain();
  scene.faults.stop();
  await heal(watch, workspace, client, cards);
  compareAll(table.rows, books);
}

/** Puts the opening state in the table, with no delay and no fault. */
async function stock(table: Table, changes: string[][]): Promise<void> {
  takeOverNetwork(async ({ headers, body }): Promise<Answer> => {
    const action = headers['x-amz-target']?.split('.')[1];
    return table.answer({ service: 'dynamodb', action, input: JSON.parse(`${body}`) } as Arrival);
  });
  const client = openClientTable(envOf('opening'));
  for (const [index, commands] of changes.entries()) {
    await applyCommands(client, { user: FOUNDER, commands, requestId: `opening ${index}`, nowMs: START_MS });
  }
}

/** The tick must finish what is half applied and close what has expired. A click must mend a stale card. */
async function heal(watch: Watch, workspace: Workspace, client: Client, cards: Map<string, Card>): Promise<void> {
  const { scene, changes } = watch;
  const tickAfter = (ms: number): Promise<void> => {
    scene.clock.after(ms, client.tick);
    return scene.clock.drain();
  };
  await tickAfter(15 * MINUTE_MS);
  checkAnswers(watch);
  await tickAfter(DAY_MS);
  for (const { state, asked } of changes.values()) {
    if (state === 'pending') scene.violate('a proposal outlived its expiry', asked.label);
  }

  const stale = staleCards(watch, cards.values());
  for (const [{ message }, limit] of stale) {
    scene.count(`limit: stale card, as ${limit}`);
    const button = buttonsOf(message.blocks).find(({ action_id }) => action_id === 'approve');
    // Someone who has lost their role is shown nothing more, so the press is an admin's.
    const reader = readerOf(workspace, message);
    const hasRole = reader && rankSince(watch.books, reader, scene.clock.now()) >= RANK.viewer;
    if (button) client.click(hasRole ? reader : 'UADMIN', message.ts, button);
  }
  await scene.clock.drain();
  for (const [{ message, change, shows }] of stale) {
    if (cards.get(message.ts)?.shows === stateOf(change)) continue;
    if (shows === 'pending') scene.violate('a click did not mend a stale card', `${change.asked.label}: ${message.ts}`);
    else scene.count('limit: of those, with no Approve button to mend them');
  }
  scene.count('cards', cards.size);
}
