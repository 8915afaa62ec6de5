import { z } from 'zod';
import { getProposal, lastChangeId, readOutcome } from '../../store/proposals.ts';
import { ALREADY_UNDONE } from '../../warehouse/proposal.ts';
import { reversalOf } from '../../warehouse/reversal.ts';
import { atLeast } from '../../warehouse/roles.ts';
import { refuse, words } from '../../warehouse/words.ts';
import * as field from '../fields.ts';
import { needsRole } from '../registry.ts';
import { defineTool } from '../tool.ts';

export const undo = defineTool({
  name: 'undo',
  description: "Reverse the person's last approved change.",
  input: z.object({ change: field.code.optional() }),
  unlisted: ['change'],
  role: 'clerk',
  writes: true,
  commands: [
    {
      verbs: ['undo', '撤销', '撤銷'],
      positional: [],
      summary: words('Reverse your last change', '撤销你的上一笔变更'),
      example: 'undo',
    },
  ],
  async run({ change }, { table, records, person }) {
    const id = change ?? (await lastChangeId(table, person.id));
    const [stored, outcome] = id ? await Promise.all([getProposal(records, id), readOutcome(table, id)]) : [];
    const original = stored?.proposal;
    if (original?.state === 'applying') {
      return refuse('stale', 'That change is still being applied.', '该变更仍在执行中。');
    }
    if (original?.state !== 'applied' || !outcome)
      return refuse('not_found', 'There is no change to undo.', '没有可撤销的变更。');
    if (original.undoneBy || original.undoes) return ALREADY_UNDONE;
    if (!atLeast(person.role, original.role)) return needsRole(original.role);
    return {
      steps: reversalOf(original.id, outcome.effects),
      undoes: original.id,
      role: original.role,
      sensitive: [...original.sensitive, ...(original.requester === person.id ? [] : ['undo_other' as const])],
    };
  },
});
