import type { OrderDetails } from '../../warehouse/order.ts';
import type { Edits } from '../../warehouse/steps.ts';
import { isRefusal, type Refusal } from '../../warehouse/words.ts';
import { findDay, findUser } from '../find.ts';
import type { ToolContext } from '../tool.ts';

export function headerEdits(
  context: ToolContext,
  input: { party?: string; due?: string; owner?: string },
): Edits<OrderDetails> | Refusal {
  const due = findDay(context, input.due, 'future');
  if (isRefusal(due)) return due;
  const owner = input.owner === undefined ? undefined : findUser(context, input.owner);
  return isRefusal(owner) ? owner : { party: input.party, due, owner: owner?.id };
}
