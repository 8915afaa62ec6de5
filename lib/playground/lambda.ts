import { setMaxListeners } from 'node:events';
import type { Caller, Wire } from './wire.ts';

/** One Lambda function. As on AWS, an instance takes one request at a time, and keeps its state for the next. */
export interface Lambda<Handler> {
  /** Rejects if the instance is killed first. */
  invoke<T>(trace: number | undefined, run: (handler: Handler, instance: string) => Promise<T>): Promise<T>;
  /** Ends one instance, or all, mid-request or not. Their code runs on, but can no longer reach AWS or Slack. */
  kill(instance?: string): void;
}

export class Killed extends Error {}

interface Instance<Handler> {
  name: string;
  handler: Handler;
  caller: Caller;
  life: AbortController;
  abandon?: (error: Killed) => void;
}

/** `create` gets the instance's name, which is also its AWS access key and its path at the Slack stand-in. */
export function openLambda<Handler>(
  wire: Wire,
  role: 'ingress' | 'worker',
  create: (instance: string) => Handler,
): Lambda<Handler> {
  const alive = new Map<string, Instance<Handler>>();
  let started = 0;

  function start(): Instance<Handler> {
    started += 1;
    const name = `${role}-${started}`;
    const caller = { caller: role, instance: name };
    const life = new AbortController();
    setMaxListeners(0, life.signal);
    wire.callers.set(name, { caller, life: life.signal });
    const instance = { name, caller, life, handler: create(name) };
    alive.set(name, instance);
    return instance;
  }

  return {
    async invoke(trace, run) {
      const instance = [...alive.values()].find(({ abandon }) => !abandon) ?? start();
      instance.caller.trace = trace;
      try {
        return await new Promise((resolve, reject) => {
          instance.abandon = reject;
          run(instance.handler, instance.name).then(resolve, reject);
        });
      } finally {
        instance.abandon = undefined;
        instance.caller.trace = undefined;
      }
    },
    kill(only) {
      for (const { name, life, abandon } of alive.values()) {
        if (only !== undefined && name !== only) continue;
        alive.delete(name);
        wire.callers.delete(name);
        life.abort();
        abandon?.(new Killed(`${name} was killed`));
      }
    },
  };
}
