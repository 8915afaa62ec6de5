import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

/** The simulator takes over the clock and the network, so it gets a process of its own. A violation rejects. */
async function simulate(...flags: string[]) {
  return (await promisify(execFile)('npm', ['run', '--silent', 'simulate', '--', ...flags])).stdout;
}

test('an episode under faults breaks no promise', async () => {
  const report = await simulate('--seed', '2', '--operations', '1');
  expect(report).toMatch(/ 0 {2}violations/);
  for (const seen of ['fault: crash', 'fault: lost reply', 'proposals applied']) {
    expect(report).toContain(seen);
  }
});
