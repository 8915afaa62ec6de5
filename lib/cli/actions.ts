import type { Env } from '../../functions/runtime/env.ts';
import { openTable, type Table } from '../../functions/store/table.ts';
import { backup, backupName } from './backup.ts';
import { type Deployment, findStack } from './deployment.ts';
import { doctor } from './doctor.ts';
import { playgroundEnv, requireWarehouse, savedModel, withFolderTable, withPlayground } from './folder.ts';
import { manifestOf } from './manifest.ts';
import { restore } from './restore.ts';
import { setUpModel, setup } from './setup.ts';
import type { Terminal } from './terminal.ts';
import { verify } from './verify.ts';

/** What a command works on: a playground's folder, a table, or else a stack. */
export interface Target {
  data?: string;
  table?: string;
  stack: string;
  region?: string;
  url?: string;
}

export interface PlaygroundOptions {
  port: number;
  data: string;
  empty: boolean;
  tools?: string;
}

export interface Actions {
  playground(options: PlaygroundOptions): Promise<void>;
  setup(target: Target): Promise<void>;
  manifest(target: Target): Promise<void>;
  doctor(target: Target): Promise<void>;
  verify(target: Target): Promise<void>;
  backup(target: Target, file?: string): Promise<void>;
  restore(target: Target & { replace: boolean }, file: string): Promise<void>;
}

/** Opens each command's target, and runs the command on it. */
export function actionsOf(shell: Env, terminal: Terminal): Actions {
  const envOf = ({ region }: Target): Env => ({
    ...shell,
    AWS_REGION: region ?? (shell.AWS_REGION || shell.AWS_DEFAULT_REGION),
  });
  const stackOf = (target: Target): Promise<Deployment> => findStack(envOf(target), target.stack, target.url);

  async function withTable(target: Target, use: (table: Table) => Promise<void>): Promise<void> {
    if (target.data !== undefined) return withFolderTable(target.data, use);
    if (target.table !== undefined) return use(openTable({ ...envOf(target), TABLE_NAME: target.table }));
    return use((await stackOf(target)).table);
  }

  function withWarehouse(target: Target, use: (table: Table) => Promise<void>): Promise<void> {
    if (target.data !== undefined) requireWarehouse(target.data);
    return withTable(target, use);
  }

  return {
    async playground({ port, data, empty, tools: file }) {
      const tools = file === undefined ? [] : await (await import('./own-tools.ts')).loadTools(file);
      const { startPlayground } = await import('../playground/server.ts');
      await startPlayground({ port, dataDir: data, empty, tools, env: await playgroundEnv(data, shell) });
    },
    setup: async (target) =>
      target.data === undefined
        ? setup(await stackOf(target), shell, terminal)
        : setUpModel(savedModel(target.data), shell, terminal),
    manifest: async (target) =>
      terminal.say(JSON.stringify(manifestOf(target.url ?? (await stackOf(target)).url), null, 2)),
    doctor: async (target) =>
      target.data === undefined
        ? doctor(await stackOf(target), terminal)
        : withPlayground(target.data, shell, (playground) => doctor(playground, terminal)),
    verify: (target) => withWarehouse(target, (table) => verify(table, terminal)),
    backup: (target, file = backupName()) => withWarehouse(target, (table) => backup(table, file, terminal)),
    restore: (target, file) => withTable(target, (table) => restore(table, file, target.replace, terminal)),
  };
}
