import { randomUUID } from 'node:crypto';
import { COMMAND } from '../../../functions/slack/surface.ts';
import { type Json, OUTSIDE } from '../wire.ts';
import { type Button, buttonsOf } from './blocks.ts';
import { describeFile, newFileId } from './files.ts';
import type { Message } from './history.ts';
import { APP, BOT_ID, BOT_USER, type Channel, directChannelOf, TEAM, type User } from './people.ts';
import { asSlackText } from './typing.ts';
import { post, type ResponseTarget, type Workspace } from './workspace.ts';

export interface Saying {
  user: string;
  text: string;
  /** Without one, it is a direct message. */
  channel?: string;
  thread?: string;
  file?: { name: string; base64: string };
}

export interface Click {
  user: string;
  /** The message's, or `home` for the clicker's App Home. */
  ts: string;
  action: string;
  /** Picks among buttons with one action id. If none has this value, it is sent in place of the button's own. */
  value?: string;
}

/** The thing named does not exist, or Slack would not let a person do this. */
export class BadRequest extends Error {
  readonly status: number;

  constructor(message: string, status = 400) {
    super(message);
    this.status = status;
  }
}

export interface Stage {
  workspace: Workspace;
  slackUrl: string;
  trace: number;
}

const MAX_TYPED_CHARACTERS = 40_000;
const RESPONSE_URL = { uses: 5, lifeMs: 30 * 60_000, kept: 5000 };

/** Posts what the person typed, and returns what Slack then sends to the app. */
export function sayingPayload(stage: Stage, saying: Saying): Json {
  const { workspace } = stage;
  const user = personOf(workspace, saying.user);
  const channel = workspace.channels.get(saying.channel ?? directChannelOf(user.id));
  if (!channel) throw new BadRequest(`There is no channel ${saying.channel}. Try CWAREHOUSE or CSHARED.`);
  if (saying.text.length > MAX_TYPED_CHARACTERS) {
    throw new BadRequest(`A Slack message holds at most ${MAX_TYPED_CHARACTERS} characters.`);
  }
  const typed = asSlackText(workspace, saying.text.trim());
  if (typed.split(/\s/)[0] === COMMAND) {
    if (saying.file) throw new BadRequest('A slash command cannot carry a file. Send it with a message.');
    return commandPayload(stage, user, channel, typed.slice(COMMAND.length).trim());
  }
  const mention = `<@${BOT_USER}>`;
  const text = channel.is_im || typed.includes(mention) ? typed : `${mention} ${typed}`.trim();
  const files = saying.file && [{ ...saying.file, id: newFileId(), user: user.id }];
  const { ts } = post(workspace, {
    channel: channel.id,
    thread: saying.thread,
    user: user.id,
    text,
    blocks: [],
    files,
  });
  const event = {
    ...(channel.is_im ? { type: 'message', channel_type: 'im' } : { type: 'app_mention' }),
    ...(files && channel.is_im && { subtype: 'file_share' }),
    ...(channel.is_ext_shared && { user_team: user.team_id }),
    user: user.id,
    team: user.team_id,
    channel: channel.id,
    text,
    ts,
    event_ts: ts,
    thread_ts: saying.thread,
    files: files?.map((file) => describeFile(file, `${stage.slackUrl}/${OUTSIDE}`)),
  };
  return { ...envelopeOf(event), is_ext_shared_channel: channel.is_ext_shared ?? false };
}

export function homePayload({ workspace }: Stage, userId: string): Json {
  const { id } = personOf(workspace, userId);
  const event_ts = workspace.history.nextTs();
  return envelopeOf({ type: 'app_home_opened', tab: 'home', user: id, channel: directChannelOf(id), event_ts });
}

export function envelopeOf(event: Json): Json {
  return {
    type: 'event_callback',
    team_id: TEAM,
    api_app_id: APP,
    event_id: `Ev${randomUUID().replaceAll('-', '').toUpperCase()}`,
    event_time: Math.floor(Date.now() / 1000),
    authorizations: [{ team_id: TEAM, user_id: BOT_USER, is_bot: true, is_enterprise_install: false }],
    event,
  };
}

function commandPayload(stage: Stage, user: User, channel: Channel, text: string): Json {
  // Slack shows a command to nobody. The playground shows it to its sender, so that the answer has a question.
  const echo = { channel: channel.id, user: user.id, visibleTo: user.id, text: `${COMMAND} ${text}`.trim() };
  post(stage.workspace, { ...echo, blocks: [] });
  return {
    command: COMMAND,
    text,
    team_id: TEAM,
    api_app_id: APP,
    user_id: user.id,
    channel_id: channel.id,
    channel_name: channel.name ?? 'directmessage',
    is_enterprise_install: 'false',
    trigger_id: randomUUID(),
    response_url: responseUrl(stage, { user: user.id, channel: channel.id }),
  };
}

/** Anyone may press any button that a message has or had: the bot must not count on Slack to stop them. */
export function clickPayload(stage: Stage, click: Click): Json {
  const { workspace } = stage;
  const user = personOf(workspace, click.user);
  const message = workspace.history.messages.get(click.ts);
  const blocks = click.ts === 'home' ? workspace.homes.get(user.id) : message?.blocks;
  if (!blocks) throw new BadRequest(`There is no message with ts ${click.ts}.`, 404);
  const { action_id, text, value } = chosen([...buttonsOf(blocks), ...(message?.formerButtons ?? [])], click);
  const action_ts = workspace.history.nextTs();
  return {
    type: 'block_actions',
    api_app_id: APP,
    team: { id: TEAM },
    user: { id: user.id, team_id: user.team_id },
    trigger_id: randomUUID(),
    is_enterprise_install: false,
    actions: [{ type: 'button', block_id: 'buttons', action_id, text, value: click.value ?? value, action_ts }],
    ...(message
      ? messageContainer(stage, message, user)
      : { container: { type: 'view', view_id: `V${user.id}` }, view: { id: `V${user.id}`, type: 'home', blocks } }),
  };
}

function chosen(buttons: Button[], { action, value }: Click): Button {
  const named = buttons.filter(({ action_id }) => action_id === action);
  const button = named.find((one) => one.value === value) ?? named[0];
  if (button) return button;
  const known = [...new Set(buttons.map(({ action_id }) => action_id))].join(', ');
  throw new BadRequest(`That message has no button "${action}". It has: ${known || 'none'}.`, 404);
}

function messageContainer(stage: Stage, message: Message, user: User): Json {
  const { ts, channel, thread: thread_ts, visibleTo, text, blocks } = message;
  return {
    container: { type: 'message', message_ts: ts, channel_id: channel, thread_ts, is_ephemeral: Boolean(visibleTo) },
    channel: { id: channel, name: stage.workspace.channels.get(channel)?.name ?? 'directmessage' },
    // Slack keeps no copy of an ephemeral message to send along.
    message: visibleTo ? undefined : { type: 'message', user: BOT_USER, bot_id: BOT_ID, ts, thread_ts, text, blocks },
    response_url: responseUrl(stage, { user: user.id, channel, source: ts }),
  };
}

function responseUrl(stage: Stage, target: Pick<ResponseTarget, 'user' | 'channel' | 'source'>): string {
  const { responses, now } = stage.workspace;
  const id = randomUUID();
  responses.set(id, {
    ...target,
    trace: stage.trace,
    usesLeft: RESPONSE_URL.uses,
    untilMs: now() + RESPONSE_URL.lifeMs,
  });
  if (responses.size > RESPONSE_URL.kept) responses.delete(responses.keys().next().value ?? '');
  return `${stage.slackUrl}/${OUTSIDE}/respond/${id}`;
}

function personOf({ users }: Workspace, id: string): User {
  const user = users.get(id);
  if (user) return user;
  const people = [...users.values()].filter(({ is_bot }) => !is_bot).slice(0, 10);
  throw new BadRequest(`There is no user ${id}. Try ${people.map((one) => one.id).join(', ')}.`);
}
