import type { SlashCommand } from '@slack/bolt';
import { settle } from '../../approvals/settle.ts';
import { parseCommand } from '../../tools/command.ts';
import { usageLines } from '../../tools/help.ts';
import { runCalls } from '../../tools/registry.ts';
import { lookUp } from '../../tools/shortcut.ts';
import type { Text } from '../../warehouse/view.ts';
import { words } from '../../warehouse/words.ts';
import { type Origin, roomOf } from '../deliver.ts';
import { typedText } from '../incoming.ts';
import type { Run } from '../run.ts';
import { serve } from './request.ts';

const SEE_HELP = words('/stock help lists the commands.', '发送 /stock help 查看全部命令。');

export function commandOrigin({ user_id, channel_id, response_url }: SlashCommand): Origin & { channel: string } {
  return { user: user_id, channel: channel_id, responseUrl: response_url, room: 'elsewhere', unseen: true };
}

/** `/stock …`. It never calls the model, and with no verb it looks an item up. */
export function onCommand(run: Run, command: SlashCommand): Promise<void> {
  const text = typedText(command.text ?? '') || 'help';
  const request = { ...commandOrigin(command), text, room: roomOf(run.slack, command.channel_id) };
  return serve(run, request, async ({ context }) => {
    const typed = parseCommand(text, context.tools);
    const calls = typed?.calls ?? [lookUp(text)];
    const results = await runCalls(context, calls);
    const reply = await settle(context, results);
    const tool = context.tools.find((one) => typed && one.commands.includes(typed.command));
    const isMistyped = results.some(({ malformed }) => malformed);
    const hints: Text[] = tool && typed ? (isMistyped ? usageLines(tool, typed.command) : []) : [SEE_HELP];
    const views = reply.views.map((view) =>
      reply.outcome === 'refused' ? { ...view, notes: [...(view.notes ?? []), ...hints] } : view,
    );
    const turn = { text, calls: isMistyped ? [] : calls, outcome: reply.outcome, proposal: reply.proposal?.id };
    return { reply: { ...reply, views }, turn };
  });
}
