import type { BlockButtonAction } from '@slack/bolt';
import { isShortHash } from '../../runtime/hash.ts';
import type { CardAddress } from '../../store/proposals.ts';
import { words } from '../../warehouse/words.ts';
import { type Origin, roomOf } from '../deliver.ts';
import type { Run } from '../run.ts';

export const DEAD_BUTTON = words(
  'That button no longer works. Nothing was changed. Please ask again.',
  '该按钮已失效，未做任何更改，请重新发送请求。',
);

/** A press of a button. Anyone who sees one can press it, so nothing here is trusted but `origin.user`. */
export interface Press {
  action: string;
  /** Undefined when the value is not one of our ids. */
  id: string | undefined;
  /** Whether the pressed message, or App Home, really shows the proposal that `id` names. */
  isOnCard: boolean;
  label: string;
  /** Good for replies to the clicker alone. `withRoom` makes it good for all. */
  origin: Origin;
  /** The message that holds the button, unless that is ephemeral or App Home. */
  card: CardAddress | undefined;
}

export function pressOf(click: BlockButtonAction): Press {
  const {
    actions: [button],
    container,
    user,
    response_url,
    message,
    view,
  } = click;
  const blocks: { block_id?: string }[] = message?.blocks ?? view?.blocks ?? [];
  const { channel_id: channel, message_ts: ts, is_ephemeral: unseen } = container as Record<string, string | undefined>;
  const card = channel && ts && !unseen ? { channel, ts } : undefined;
  return {
    action: button?.action_id ?? '',
    id: isShortHash(button?.value) ? button.value : undefined,
    isOnCard: blocks.some(({ block_id }) => block_id?.startsWith(`${button?.value}:`)),
    label: button?.text?.text ?? '',
    origin: {
      user: user.id,
      channel,
      thread: message?.thread_ts,
      room: card?.channel.startsWith('D') ? 'direct' : 'elsewhere',
      responseUrl: channel && response_url,
      unseen: Boolean(unseen),
    },
    card,
  };
}

export async function withRoom(run: Run, origin: Origin): Promise<Origin> {
  if (origin.room === 'direct' || !origin.channel) return origin;
  return { ...origin, room: await roomOf(run.slack, origin.channel) };
}
