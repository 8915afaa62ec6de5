import { indexWrite } from '../../functions/search/indexing.ts';
import { retryConflicts, type Table, write } from '../../functions/store/table.ts';

export interface Named {
  sku: string;
  name: string;
  aliases?: string[];
  archived?: boolean;
}

/** Enters names in the search index as a commit does, with no items behind them. */
export function enterNames(table: Table, named: readonly Named[]): Promise<void> {
  const items = named.map((one) => ({ aliases: [], archived: false, ...one }));
  return retryConflicts(async () => write(table, [await indexWrite(table, items)]));
}
