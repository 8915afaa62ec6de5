import type { Outcome, Posted } from '../../lib/playground/rig.ts';
import { buttonsOf } from '../../lib/playground/slack/blocks.ts';

export const actionsOf = (message?: Posted) => buttonsOf(message?.blocks ?? []).map(({ action_id }) => action_id);

/** The first message with such a button. */
export const cardOf = ({ messages }: Pick<Outcome, 'messages'>, action = 'approve') =>
  messages.find((message) => actionsOf(message).includes(action));
