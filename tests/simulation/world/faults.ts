import { awsError, type Json, slackError } from '../../../lib/playground/wire.ts';
import type { Random } from '../random.ts';
import type { Answer } from './network.ts';

/** One call from a function to the outside. */
export interface Call {
  service: 'dynamodb' | 'sqs' | 'secretsmanager' | 'slack' | 'model';
  action: string;
  input: Json;
}

interface CallFault {
  hits(call: Call): boolean;
  /** What the caller is told instead. The call has no effect. */
  answer?(call: Call, random: Random): Answer;
  /** How much likelier than the rest, for a fault that few calls can have. */
  boost?: number;
}

const always = (): boolean => true;
const isAws = ({ service }: Call): boolean => service !== 'slack' && service !== 'model';
const isSlack = ({ service }: Call): boolean => service === 'slack';
const isModel = ({ service }: Call): boolean => service === 'model';

function cancelled({ action, input }: Call, Code: string): Answer | undefined {
  if (action !== 'TransactWriteItems') return undefined;
  const CancellationReasons = (input.TransactItems as Json[]).map((_, at) => ({ Code: at === 0 ? Code : 'None' }));
  return awsError('TransactionCanceledException', { CancellationReasons }) as Answer;
}

const CALL_FAULTS = {
  'crash before a call': { hits: always },
  'crash after a call': { hits: always },
  'lost request': { hits: always },
  'lost reply': { hits: always },
  'lost reply to a commit': { hits: ({ action }) => action === 'TransactWriteItems', boost: 10 },
  'slow call': { hits: always, boost: 3 },
  'call that lands after its timeout': { hits: (call) => !isModel(call) },
  'transaction conflict': {
    hits: ({ action }) => action === 'TransactWriteItems' || action === 'PutItem',
    answer: (call) => cancelled(call, 'TransactionConflict') ?? (awsError('TransactionConflictException') as Answer),
    boost: 8,
  },
  throttling: {
    hits: isAws,
    answer: (call, random) =>
      (random.chance(0.5) && cancelled(call, 'ThrottlingError')) || (awsError('ThrottlingException') as Answer),
  },
  'AWS 500': { hits: isAws, answer: () => awsError('InternalServerError', {}, 500) as Answer },
  'lagging index': { hits: ({ input }) => input.IndexName !== undefined, boost: 30 },
  'short page': { hits: ({ action }) => action === 'Query', boost: 15 },
  'unprocessed batch items': { hits: ({ action }) => action.startsWith('Batch'), boost: 5 },
  'Slack 429': {
    hits: isSlack,
    answer: (_, random) => ({
      status: 429,
      body: { ok: false, error: 'ratelimited' },
      headers: { 'retry-after': String(random.int(1, 30)) },
    }),
    boost: 2,
  },
  'Slack 500': {
    hits: isSlack,
    answer: ({ action }, random) =>
      action.includes('.') && random.chance(0.5)
        ? (slackError('internal_error') as Answer)
        : { status: 500, body: 'Internal Server Error' },
    boost: 2,
  },
  'Slack invalid_blocks': {
    hits: (call) => isSlack(call) && /"type":"(table|data_visualization)"/.test(`${call.input.blocks}`),
    answer: ({ action }) => ({ ...(slackError('invalid_blocks') as Answer), status: action.includes('.') ? 200 : 400 }),
    boost: 8,
  },
  'model 500 or 429': {
    hits: isModel,
    answer: (_, random) => ({ status: random.pick([429, 500]), body: { error: { message: 'Injected' } } }),
    boost: 10,
  },
  'model times out': { hits: isModel, boost: 10 },
  'model loops': { hits: isModel, boost: 10 },
  'model lies': { hits: isModel, boost: 20 },
  'model obeys planted text': { hits: isModel, boost: 20 },
} satisfies Record<string, CallFault>;

/** These strike a delivery, not a call. The figure is their boost. */
const OTHER_FAULTS = {
  'Slack repeats an event': 10,
  'late request from Slack': 5,
  'job delivered twice': 5,
  'late job': 5,
  'Lambda short of time': 15,
  'TTL removes lapsed rows': 40,
};

export type Fault = keyof typeof CALL_FAULTS | keyof typeof OTHER_FAULTS;

export const FAULTS = [...Object.keys(CALL_FAULTS), ...Object.keys(OTHER_FAULTS)] as Fault[];

/** A fault that keeps hitting one job's calls of one kind, past the SDK's retries and even the queue's. */
export interface Streak {
  fault: keyof typeof CALL_FAULTS;
  action: string;
  left: number;
}

export interface Faults {
  /** Ends the faults, so that what they left undone can be seen to heal. */
  stop(): void;
  strikes(fault: keyof typeof OTHER_FAULTS): boolean;
  of(call: Call, job: { streak?: Streak }): { fault?: Fault; answer?: Answer };
}

/** The calls on which the promises turn. In each episode, one of them is hit more often. */
const TARGETS = ['TransactWriteItems', 'PutItem', 'BatchWriteItem', 'chat.update', 'chat.update', 'chat.postMessage'];

/** The faults that make one worker overtake another. */
const RACING: Fault[] = ['slow call', 'job delivered twice'];

/** Each episode has its own few faults at its own rate: faults that all strike at once hide each other. */
export function openFaults(random: Random, count: (fault: Fault) => void, isRacing: boolean): Faults {
  const share = random.pick([0.25, 0.5, 1]);
  const enabled = new Set(isRacing ? RACING : FAULTS.filter(() => random.chance(share)));
  const ofCalls = (Object.entries(CALL_FAULTS) as [Streak['fault'], CallFault][]).filter(([one]) => enabled.has(one));
  const target = random.pick(TARGETS);
  let rate = isRacing ? 0.03 : random.pick([0.001, 0.002, 0.004]) / share;

  function fresh(call: Call): Streak | undefined {
    const odds = call.action === target ? 6 * rate : rate;
    const [fault] = ofCalls.find(([, { hits, boost = 1 }]) => random.chance(odds * boost) && hits(call)) ?? [];
    const left = () => (random.chance(0.75) ? 1 : random.pick([2, 3, 3, 4, 5, 6, 15, 18]));
    return fault && { fault, action: call.action, left: left() };
  }

  return {
    stop() {
      rate = 0;
    },
    strikes(fault) {
      const isStruck = enabled.has(fault) && random.chance(rate * OTHER_FAULTS[fault]);
      if (isStruck) count(fault);
      return isStruck;
    },
    of(call, job) {
      const goesOn = job.streak?.left && job.streak.action === call.action && CALL_FAULTS[job.streak.fault].hits(call);
      const streak = rate === 0 ? undefined : goesOn ? job.streak : fresh(call);
      if (!streak) return {};
      streak.left -= 1;
      if (streak.left > 0) job.streak = streak;
      count(streak.fault);
      return { fault: streak.fault, answer: (CALL_FAULTS[streak.fault] as CallFault).answer?.(call, random) };
    },
  };
}
