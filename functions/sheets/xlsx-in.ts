import { buffer } from 'node:stream/consumers';
import Big from 'big.js';
import readExcelFile from 'read-excel-file/node';
import { fromBufferPromise } from 'yauzl';
import { ZipFile } from 'yazl';
import { isRefusal, type Refusal, refuse } from '../warehouse/words.ts';
import { columnIndex, MAX_CELLS, MAX_HEADER_ROW, MAX_ROWS, type Sheet, TOO_LONG, type Value } from './sheet.ts';

const MAX_UNPACKED_BYTES = 120 * 1024 * 1024;
const MAX_PARTS = 2000;
/** Excel's own limit. Formatting a whole column leaves empty rows all the way down to it. */
const LAST_ROW = 1_048_576;

const UNREADABLE = refuse(
  'invalid',
  'This is not an .xlsx workbook, or it is damaged. Open it in a spreadsheet and save as .xlsx.',
  '这不是 .xlsx 工作簿，或文件已损坏。请用表格软件打开并另存为 .xlsx。',
);
const BOMB = refuse(
  'invalid',
  'The workbook unpacks to more than 120 MB. Split it, or save as CSV.',
  '工作簿解压后超过 120 MB，请拆分或另存为 CSV。',
);

export async function readWorkbook(bytes: Buffer): Promise<Sheet[] | Refusal> {
  try {
    const bounded = await withinBounds(bytes);
    if (isRefusal(bounded)) return bounded;
    const sheets = await readExcelFile(bounded, { parseNumber: numberOf });
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(cellOf)) }));
  } catch {
    // Nothing here does I/O, so whatever was thrown is about the file.
    return UNREADABLE;
  }
}

/** The reader has no limits of its own, so it gets a copy that holds only the parts that were measured here. */
async function withinBounds(bytes: Buffer): Promise<Buffer | Refusal> {
  const zip = await fromBufferPromise(bytes);
  if (zip.entryCount > MAX_PARTS) return BOMB;
  const copy = new ZipFile();
  const size = { bytes: 0, rows: 0, cells: 0, blankRows: 0 };
  for await (const entry of zip.eachEntry()) {
    if (!/\.(xml|rels)$/.test(entry.fileName)) continue;
    // yauzl stops at a part that is longer than it claims.
    size.bytes += entry.uncompressedSize;
    if (size.bytes > MAX_UNPACKED_BYTES) return BOMB;
    const xml = (await buffer(await zip.openReadStreamPromise(entry))).toString('latin1');
    const { rows, columns, lastRow } = extentOf(xml);
    size.rows = Math.max(size.rows, rows);
    size.cells += rows * columns;
    size.blankRows += lastRow - rows;
    if (size.rows > MAX_ROWS + MAX_HEADER_ROW || size.cells > MAX_CELLS || size.blankRows > 2 * LAST_ROW) {
      return TOO_LONG;
    }
    // The reader takes `#REF!` for an empty cell. As text it gets its row refused.
    copy.addBuffer(Buffer.from(xml.replaceAll(' t="e"', ' t="str"'), 'latin1'), entry.fileName, { compress: false });
  }
  copy.end();
  return buffer(copy.outputStream);
}

/** The reader fills the whole rectangle, so one cell far out costs as much as a full sheet. */
function extentOf(xml: string): { rows: number; columns: number; lastRow: number } {
  const extent = { rows: 0, columns: 0, lastRow: 0 };
  const addressed = /<(?:\w+:)?(?:c|row)\s(?:[^<>]*?\s)?r\s*=\s*["']([A-Z]*)(\d+)[^<>]*?(\/?)>/g;
  for (const [, letters, row, empty] of xml.matchAll(addressed)) {
    extent.lastRow = Math.max(extent.lastRow, Number(row));
    if (!letters || empty) continue;
    extent.rows = Math.max(extent.rows, Number(row));
    extent.columns = Math.max(extent.columns, columnIndex(letters) + 1);
  }
  return extent;
}

/** Excel shows 15 digits. The file holds 17, of which the last are binary noise. */
function numberOf(stored: string): { number: string } {
  return { number: /^\d{1,15}$/.test(stored) ? stored : new Big(Number(stored).toPrecision(15)).toFixed() };
}

function cellOf(cell: unknown): Value {
  if (cell instanceof Date) return Number.isNaN(cell.getTime()) ? '#NUM!' : { day: cell.toISOString().slice(0, 10) };
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  return (cell ?? undefined) as Value;
}
