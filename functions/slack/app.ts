import { App, type BlockButtonAction, type Context } from '@slack/bolt';
import { pressOf } from './listeners/click.ts';
import { onCommand } from './listeners/command.ts';
import { onDecision } from './listeners/decision.ts';
import { onFollowUp } from './listeners/follow-up.ts';
import { publishHome } from './listeners/home.ts';
import { type Envelope, onMessage } from './listeners/message.ts';
import { QUIET } from './quiet.ts';
import type { Run } from './run.ts';
import { COMMAND } from './surface.ts';

/** Runs Bolt's listeners on a request that the ingress has verified, filtered and acked. */
export function createListeners(): (run: Run, body: Record<string, unknown>) => Promise<void> {
  const app = new App({
    receiver: { init() {}, start: async () => {}, stop: async () => {} },
    // Listeners use the run's own client, so Bolt needs no token and makes no `auth.test` call.
    authorize: async () => ({}),
    ignoreSelf: false,
    convoStore: false,
    logger: QUIET,
  });
  const runOf = (context: Context): Run => context.run;

  app.event('message', ({ context, body }) => onMessage(runOf(context), body as Envelope));
  app.event('app_mention', ({ context, body }) => onMessage(runOf(context), body));
  app.event('app_home_opened', ({ context, event }) => publishHome(runOf(context), event.user));
  app.command(COMMAND, ({ context, command }) => onCommand(runOf(context), command));
  app.action<BlockButtonAction>(/^(approve|reject)$/, ({ context, body }) => onDecision(runOf(context), pressOf(body)));
  app.action<BlockButtonAction>(/^(?!(approve|reject)$)/, ({ context, body }) =>
    onFollowUp(runOf(context), pressOf(body)),
  );
  // Bolt wraps the error, and the worker needs Slack's own to know how long to wait.
  app.error(({ original, ...error }) => Promise.reject(original ?? error));

  return (run, body) => app.processEvent({ body, ack: async () => {}, customProperties: { run } });
}
