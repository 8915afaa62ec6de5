import type { Scene } from '../scene.ts';
import { TIMED_OUT } from './clock.ts';
import type { Call, Fault } from './faults.ts';
import type { Instance, Invocation } from './lambda.ts';
import type { Answer } from './network.ts';

/** A call at the moment that it reaches its service. */
export interface Arrival extends Call {
  by: Invocation;
  fault?: Fault;
  /** Its caller has timed out or died, and cannot know that it arrived. */
  isAbandoned: boolean;
}

export type Service = (arrival: Arrival) => Answer | Promise<Answer>;

/** What the bot allows a call to AWS or Slack. */
const TIMEOUT_MS = 10_000;
const ONE_WAY_MS = { dynamodb: 8, sqs: 12, secretsmanager: 20, slack: 60, model: 700 };

/** Takes a call there and its answer back, each after a delay from the seed, and injects the call's fault. */
export function carry(
  { clock, random, faults, note }: Scene,
  instance: Instance,
  call: Call,
  service: Service,
  signal?: AbortSignal | null,
): Promise<Answer> {
  const by = instance.invocation;
  return new Promise((resolve, reject) => {
    // A dead instance's code is left hanging where it was.
    if (!instance.isAlive) return;
    const { fault, answer } = faults.of(call, by.job);
    const delayMs = (): number => random.int(1, ONE_WAY_MS[call.service]);
    let isAwaited = true;
    const end = (finish: () => void): void => {
      if (isAwaited && instance.isAlive) finish();
      isAwaited = false;
    };
    const reset = (): void => reject(Object.assign(new Error('socket hang up'), { code: 'ECONNRESET' }));
    if (fault) by.faults.push(fault);
    signal?.addEventListener('abort', () => end(() => reject(signal.reason)), { once: true });

    if (fault === 'model times out') return note(by, call.action, fault);
    if (fault === 'crash before a call') {
      note(by, call.action, fault);
      return instance.kill();
    }
    let outwardMs = delayMs();
    if (fault === 'slow call') outwardMs = random.pick([50, 200, 1000, 6000]) + delayMs();
    if (fault === 'call that lands after its timeout') {
      outwardMs = TIMEOUT_MS + random.int(1, 8000);
      clock.after(TIMEOUT_MS, () => end(() => reject(TIMED_OUT)));
    }
    clock.after(outwardMs, async () => {
      note(by, call.action, fault);
      if (fault === 'lost request') return end(reset);
      const reply = answer ?? (await service({ ...call, by, fault, isAbandoned: !(isAwaited && instance.isAlive) }));
      if (fault === 'crash after a call') return instance.kill();
      clock.after(delayMs(), () => end(fault?.startsWith('lost reply') ? reset : () => resolve(reply)));
    });
  });
}
