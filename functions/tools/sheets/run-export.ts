import type { Cell } from '../../sheets/cells.ts';
import { writeCsv } from '../../sheets/csv-out.ts';
import { figure } from '../../sheets/plan.ts';
import { writeXlsx } from '../../sheets/xlsx-out.ts';
import { isRefusal, refuse, words } from '../../warehouse/words.ts';
import { findDay } from '../find.ts';
import type { ToolContext, ToolResult } from '../tool.ts';
import type { ExportInput } from './export-data.ts';
import { ledgerSource, ordersSource, stockSource } from './export-rows.ts';

const SOURCES = {
  stock: { name: words('stock', '库存'), open: stockSource },
  ledger: { name: words('ledger', '流水'), open: ledgerSource },
  orders: { name: words('orders', '订单'), open: ordersSource },
  period: { name: words('period', '进销存'), open: stockSource },
};
/** With the longest order after it, this still fits Excel's 1,048,576 rows. */
const MAX_ROWS = 1_040_000;

export async function runExport(input: ExportInput, context: ToolContext): Promise<ToolResult> {
  const { what, format } = input;
  const [from, to] = [findDay(context, input.from, 'past'), findDay(context, input.to, 'past')];
  if (isRefusal(from)) return from;
  if (isRefusal(to)) return to;
  if (from && to && from > to) return refuse('invalid', 'The period ends before it starts.', '结束日期早于开始日期。');
  if (what === 'stock' && (from ?? to ?? context.today) !== context.today) {
    return refuse(
      'invalid',
      'A stock export is as of now. For other days use /stock export period from=… to=…',
      '库存导出的是当前数据。其他日期请用 /stock export period from=… to=…',
    );
  }

  const { header, records } = SOURCES[what].open(context, { from, to, at: input.at });
  const progress: { rows: number; next?: string } = { rows: 0 };
  async function* rows(): AsyncGenerator<Cell[]> {
    yield header.flatMap((label) => (label ? label[context.language] : []));
    for await (const { doc, at } of records) {
      if (progress.rows >= MAX_ROWS || (progress.rows > 0 && context.isOutOfTime())) {
        progress.next = at;
        return;
      }
      progress.rows += doc.length;
      for (const row of doc) yield row.filter((cell) => cell !== false);
    }
  }
  const bytes = await (format === 'csv' ? writeCsv : writeXlsx)(rows());
  const name = `${[SOURCES[what].name[context.language], from, to ?? context.today].filter(Boolean).join('_')}.${format}`;
  const count = figure(progress.rows);
  const more = { tool: 'export_data', args: { ...input, from, to, at: progress.next } };
  return {
    view: {
      lines: [
        words(`${name}: ${count} ${progress.rows === 1 ? 'row' : 'rows'}.`, `${name}：${count} 行。`),
        ...(progress.next
          ? [words('⚠️ That is not all: the rest did not fit one file.', '⚠️ 这不是全部：一个文件装不下。')]
          : []),
      ],
      notes: format === 'csv' ? [CSV_CAUTION] : [],
      buttons: progress.next ? [{ action: 'more', label: words('Export the rest', '继续导出'), calls: [more] }] : [],
      file: { name, bytes },
      private: true,
    },
    data: { file: name, rows: progress.rows, complete: !progress.next },
  };
}

const CSV_CAUTION = words(
  'Excel drops leading zeros when it opens a CSV file. XLSX keeps codes as they are.',
  'Excel 打开 CSV 时会丢掉编码开头的 0，XLSX 则保持原样。',
);
