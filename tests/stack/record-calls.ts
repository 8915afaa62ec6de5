import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, inject, vi } from 'vitest';
import { needsOf } from './needs.ts';

// Loaded before every test file. It notes what the two functions ask of AWS and Slack, for deployed.test.ts.

/** These put other handlers on the rig, in the place of ours. */
const OTHER_HANDLERS = /tests\/(bench|evals|playground)\//;

// The mock below outlives this file, which runs again for each test file.
const needs: Set<string> = vi.hoisted(() => {
  globalThis.recordedNeeds ??= new Set();
  return globalThis.recordedNeeds;
});

vi.mock('../../lib/playground/wire.ts', async (importOriginal) => {
  const original = await importOriginal<typeof import('../../lib/playground/wire.ts')>();
  return {
    ...original,
    openWire(isRecording?: boolean) {
      const wire = original.openWire(isRecording);
      wire.intercept((call, proceed) => {
        for (const need of needsOf(call)) needs.add(need);
        return proceed();
      });
      return wire;
    },
  };
});

afterAll(() => {
  const recorded = [...needs];
  needs.clear();
  if (recorded.length === 0 || OTHER_HANDLERS.test(expect.getState().testPath ?? '')) return;
  writeFileSync(join(inject('callsDir'), randomUUID()), JSON.stringify(recorded));
});
