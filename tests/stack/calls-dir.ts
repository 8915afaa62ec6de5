import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A folder for one run's recorded calls. */
export default function setup({ provide }) {
  const dir = mkdtempSync(join(tmpdir(), 'storekeeper-calls-'));
  provide('callsDir', dir);
  return () => rmSync(dir, { recursive: true });
}
