import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** One run's scratch folder, and inside it the folder for its recorded calls. */
export default function setup({ provide }) {
  const dir = mkdtempSync(join(tmpdir(), 'storekeeper-tests-'));
  mkdirSync(join(dir, 'calls'));
  provide('scratchDir', dir);
  provide('callsDir', join(dir, 'calls'));
  return () => rmSync(dir, { recursive: true });
}
