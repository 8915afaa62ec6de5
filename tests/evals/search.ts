import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { parse } from 'csv-parse/sync';
import { searchItems } from '../../functions/search/search.ts';
import { openTable } from '../../functions/store/table.ts';
import { startAws } from '../../lib/playground/aws.ts';
import { enterNames } from '../search/names.ts';

// npm run eval:search -- [folder with northwind/products.csv and openboxes/products.csv] [--set tuning|absent]
// A case with no SKU names something that the catalogue lacks. Tune on tuning.csv, never on the others.

const { values, positionals } = parseArgs({
  options: { set: { type: 'string', default: 'held-out' } },
  allowPositionals: true,
});
const [folder] = positionals;
const rowsOf = (file: string | URL): Record<string, string>[] =>
  parse(readFileSync(file), { columns: true, bom: true });
const own = (name: string): URL => new URL(`search/${name}.csv`, import.meta.url);
const namesIn = (file: string | URL, sku: string, name: string) =>
  rowsOf(file).map((row) => ({ sku: row[sku], name: row[name] }));

const catalogues = {
  ...(folder && {
    northwind: namesIn(join(folder, 'northwind/products.csv'), 'productID', 'productName'),
    openboxes: namesIn(join(folder, 'openboxes/products.csv'), 'ProductCode', 'Name'),
  }),
  chinese: namesIn(own('catalogue'), 'sku', 'name'),
};

const tallies = {};
for (const [catalogue, names] of Object.entries(catalogues)) {
  const aws = await startAws();
  const table = openTable(aws.env);
  await enterNames(table, names);
  const tally = { names: 0, first: 0, offered: 0, taken: 0, absent: 0, wronglyTaken: 0 };
  for (const { query, sku } of rowsOf(own(values.set)).filter((row) => row.catalogue === catalogue)) {
    const { sure, candidates } = await searchItems(table, query);
    const isWrong = sure !== undefined && sure !== sku;
    const isFirst = sku !== '' && candidates[0]?.sku === sku;
    tally[sku ? 'names' : 'absent'] += 1;
    tally.first += Number(isFirst);
    tally.offered += Number(candidates.some((candidate) => candidate.sku === sku));
    tally.taken += Number(sure === sku);
    tally.wronglyTaken += Number(isWrong);
    if (isWrong || (sku && !isFirst)) console.log(`${isWrong ? 'TAKEN' : 'missed'} "${query}": ${candidates[0]?.name}`);
  }
  tallies[catalogue] = tally;
  await aws.stop();
}

const all = Object.values(tallies).reduce((sum, tally) =>
  Object.fromEntries(Object.keys(tally).map((key) => [key, sum[key] + tally[key]])),
);
console.table({ ...tallies, all });
process.exitCode = Number(all.wronglyTaken > 0 || all.first < 0.95 * all.names);
