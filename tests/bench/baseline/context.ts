import { openRecords, readRow } from '../../../functions/store/records.ts';
import type { Table } from '../../../functions/store/table.ts';
import { grantKey, grantOfRow, SETTINGS_KEY, settingsOfRow } from '../../../functions/store/team.ts';
import { BUILT_IN_TOOLS } from '../../../functions/tools/all.ts';
import type { ToolContext } from '../../../functions/tools/tool.ts';
import { dayOf } from '../../../functions/warehouse/days.ts';
import { roleOf, type Standing } from '../../../functions/warehouse/roles.ts';
import { refuse } from '../../../functions/warehouse/words.ts';

export async function toolContext(
  table: Table,
  { user, standing, requestId, nowMs }: { user: string; standing: Standing; requestId: string; nowMs: number },
): Promise<ToolContext> {
  const records = openRecords(table);
  const [grant, settingsRow] = await Promise.all([readRow(records, grantKey(user)), readRow(records, SETTINGS_KEY)]);
  const settings = settingsOfRow(settingsRow);
  return {
    table,
    records,
    settings,
    nowMs,
    requestId,
    person: { id: user, role: roleOf(standing, grantOfRow(grant)) },
    language: 'en',
    today: dayOf(nowMs, settings.timeZone),
    tools: BUILT_IN_TOOLS,
    isOutOfTime: () => false,
    readFile: async () => refuse('not_found', 'There is no such file.', '没有这个文件。'),
  };
}
