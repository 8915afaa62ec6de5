import { dirname, join } from 'node:path';
import pMap from 'p-map';
import { scanPages } from '../../functions/store/backup.ts';
import type { Row } from '../../functions/store/row.ts';
import { putRows, type Table, write } from '../../functions/store/table.ts';
import { backup, backupName, isLasting } from './backup.ts';
import { readBackup } from './backup-file.ts';
import { counted, Failure, type Terminal } from './terminal.ts';

const ROWS_AT_A_TIME = 1000;
const PARALLEL_DELETES = 32;

export async function restore(table: Table, file: string, replace: boolean, terminal: Terminal): Promise<void> {
  let total = 0;
  for await (const _ of readBackup(file)) terminal.progress(`Read ${counted(++total, 'row')}`);

  if (await holdsData(table)) {
    if (!replace) {
      throw new Failure(
        'The warehouse holds data, so nothing was restored. --replace backs that data up, then replaces it.',
      );
    }
    await backup(table, join(dirname(file), backupName('replaced')), terminal);
  }

  try {
    await clear(table, terminal);
    await fill(table, file, (done) =>
      terminal.progress(`Restored ${counted(done, 'row')}, ${Math.floor((100 * done) / total)}%`),
    );
  } catch (error) {
    terminal.say('The restore stopped partway, and the warehouse is incomplete. Run it again with --replace.');
    throw error;
  }
  terminal.say(`Restored ${counted(total, 'row')} from ${file}`);
}

async function holdsData(table: Table): Promise<boolean> {
  for await (const page of scanPages(table)) if (page.some(isLasting)) return true;
  return false;
}

/** Waiting cards go too: they were made for other stock. */
async function clear(table: Table, terminal: Terminal): Promise<void> {
  let removed = 0;
  for await (const page of scanPages(table)) {
    await pMap(page, ({ pk, sk }) => write(table, [{ remove: { pk, sk } }]), { concurrency: PARALLEL_DELETES });
    removed += page.length;
    terminal.progress(`Removed ${counted(removed, 'row')}`);
  }
}

async function fill(table: Table, file: string, onProgress: (done: number) => void): Promise<void> {
  const batch: Row[] = [];
  let done = 0;
  for await (const row of readBackup(file)) {
    if (batch.push(row) < ROWS_AT_A_TIME) continue;
    await putRows(table, batch.splice(0));
    done += ROWS_AT_A_TIME;
    onProgress(done);
  }
  await putRows(table, batch);
}
