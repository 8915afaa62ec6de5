import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Env } from '../../functions/runtime/env.ts';
import { openTable, type Table } from '../../functions/store/table.ts';
import { type Deployment, type Secret, secretOf } from './deployment.ts';
import { withShellModel } from './model-settings.ts';
import { Failure } from './terminal.ts';

// A playground's data folder, in the place of a stack.

export function requireWarehouse(dataDir: string): void {
  if (!existsSync(join(dataDir, 'table'))) throw new Failure(`${dataDir} holds no playground warehouse.`);
}

/** The model that `setup --data` chose. A playground needs no other secret. */
export function savedModel(dataDir: string): Secret {
  const file = join(dataDir, 'model.json');
  return {
    read: async () => (existsSync(file) ? JSON.parse(await readFile(file, 'utf8')) : {}),
    async write(value) {
      await mkdir(dataDir, { recursive: true });
      await writeFile(file, JSON.stringify(value), { mode: 0o600 });
    },
  };
}

export async function playgroundEnv(dataDir: string, shell: Env): Promise<Env> {
  return { LOG_LEVEL: shell.LOG_LEVEL, ...withShellModel(await savedModel(dataDir).read(), shell) };
}

export async function withFolderTable(dataDir: string, use: (table: Table) => Promise<void>): Promise<void> {
  const aws = await (await import('../playground/aws.ts')).startAws({ dataDir });
  await use(openTable(aws.env)).finally(aws.stop);
}

export async function withPlayground(
  dataDir: string,
  shell: Env,
  use: (it: Deployment) => Promise<void>,
): Promise<void> {
  requireWarehouse(dataDir);
  const rig = await (await import('../playground/rig.ts')).startRig({
    dataDir,
    env: await playgroundEnv(dataDir, shell),
  });
  await use({
    description: `the playground in ${dataDir}`,
    url: rig.requestUrl,
    env: rig.env,
    table: rig.table,
    ingressSecret: secretOf(rig.env, 'ingress'),
    workerSecret: secretOf(rig.env, 'worker'),
    countDeadLetters: async () => rig.aws.queue.deadLetters.length,
  }).finally(rig.stop);
}
