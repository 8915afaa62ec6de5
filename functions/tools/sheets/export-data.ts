import { z } from 'zod';
import { words } from '../../warehouse/words.ts';
import * as field from '../fields.ts';
import { defineTool, type ToolResult } from '../tool.ts';

const input = z.object({
  what: z.enum(['stock', 'ledger', 'orders', 'period']).default('stock').describe('period: 进销存'),
  format: z.enum(['xlsx', 'csv']).default('xlsx'),
  from: field.day.optional(),
  to: field.day.optional(),
  at: field.at,
});

export type ExportInput = z.output<typeof input>;

export const exportData = defineTool({
  name: 'export_data',
  description: 'Send an Excel or CSV file.',
  input,
  unlisted: ['at'],
  role: 'viewer',
  writes: false,
  commands: [
    {
      verbs: ['export', '导出', '導出', '匯出'],
      positional: ['what', 'format'],
      summary: words('Get stock, ledger or orders as a file', '导出库存（stock）、流水（ledger）或订单（orders）'),
      example: 'export stock xlsx',
    },
    {
      verbs: ['export period', '导出进销存', '导出 进销存'],
      positional: ['format'],
      preset: { what: 'period' },
      summary: words('Opening, in, out and closing as a file', '导出进销存报表'),
      example: 'export period csv',
    },
  ],
  async run(given, context): Promise<ToolResult> {
    const { runExport } = await import('./run-export.ts');
    return runExport(given, context);
  },
});
