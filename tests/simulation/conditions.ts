import type { WireRow } from './world/table.ts';

export interface Condition {
  name: string;
  /** The start of the guarded row's partition key. */
  row: string;
  insists: 'absent' | 'unchanged';
  /** Tells the guards on proposals apart. */
  doc?: RegExp;
  /** Another condition fails whenever this one would, so removing this one alone can break nothing. */
  impliedBy?: string;
}

/** Every condition that a commit, or another write of a proposal, carries. */
export const CONDITIONS: Condition[] = [
  { name: 'proposal is new', row: 'PROPOSAL#', insists: 'absent' },
  {
    name: 'approved proposal is unchanged',
    row: 'PROPOSAL#',
    insists: 'unchanged',
    doc: /"state":"appl(?!.*"undoneBy")/,
  },
  { name: 'closed proposal is unchanged', row: 'PROPOSAL#', insists: 'unchanged', doc: /"state":"(re|expired)/ },
  { name: 'replaced proposal is unchanged', row: 'PROPOSAL#', insists: 'unchanged', doc: /"state":"superseded"/ },
  { name: 'undone proposal is unchanged', row: 'PROPOSAL#', insists: 'unchanged', doc: /"undoneBy"/ },
  { name: 'item is new', row: 'ITEM#', insists: 'absent' },
  { name: 'item is unchanged', row: 'ITEM#', insists: 'unchanged' },
  { name: 'order is new', row: 'ORDER#', insists: 'absent' },
  { name: 'order is unchanged', row: 'ORDER#', insists: 'unchanged' },
  { name: 'barcode is free', row: 'BARCODE#', insists: 'absent' },
  { name: 'role is new', row: 'ROLES', insists: 'absent' },
  { name: 'role is unchanged', row: 'ROLES', insists: 'unchanged' },
  { name: 'settings are new', row: 'SETTINGS', insists: 'absent' },
  { name: 'settings are unchanged', row: 'SETTINGS', insists: 'unchanged' },
  { name: 'name log entry is new', row: 'NAMES#LOG', insists: 'absent' },
  { name: 'ledger entry is new', row: 'LEDGER#', insists: 'absent', impliedBy: 'item is unchanged' },
];

interface Put {
  Item?: WireRow;
  ConditionExpression?: string;
  ExpressionAttributeValues?: unknown;
}

/** Takes the condition out of a request on its way to the table. The bot's code is untouched. */
export function removeCondition({ row, insists, doc }: Condition, put: Put): void {
  const { Item: item, ConditionExpression: expression } = put;
  if (!expression || !item?.pk?.S?.startsWith(row) || (doc && !doc.test(item.doc?.S ?? ''))) return;
  if (expression.includes('attribute_not_exists') !== (insists === 'absent')) return;
  put.ConditionExpression = undefined;
  put.ExpressionAttributeValues = undefined;
}
