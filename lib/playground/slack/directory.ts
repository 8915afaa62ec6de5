import type { Json } from '../wire.ts';
import { isOn, type Method, needScope } from './method.ts';
import { BOT_ID, BOT_NAME, BOT_USER, type Channel, directChannelOf, TEAM, type User } from './people.ts';
import { channelOf, refuse, userOf } from './workspace.ts';

function profileOf({ locale, ...user }: User, includeLocale: string | undefined): Json {
  const profile = { real_name: user.real_name, display_name: user.real_name };
  const flags = { deleted: false, is_bot: false, is_admin: false, is_owner: false, is_restricted: false };
  return { ...flags, ...user, name: user.id.toLowerCase(), profile, ...(isOn(includeLocale) && { locale }) };
}

function readScopeOf(channel: Channel): string {
  if (channel.is_im) return 'im:read';
  return channel.is_private ? 'groups:read' : 'channels:read';
}

export const DIRECTORY_METHODS: Record<string, Method> = {
  'auth.test': {
    run: (_args, { baseUrl }) => ({
      url: `${baseUrl}/`,
      team: 'Playground',
      team_id: TEAM,
      user: BOT_NAME.toLowerCase(),
      user_id: BOT_USER,
      bot_id: BOT_ID,
      is_enterprise_install: false,
    }),
  },
  'users.info': {
    scopes: ['users:read'],
    required: ['user'],
    optional: ['include_locale'],
    run: (args, { workspace }) => ({ user: profileOf(userOf(workspace, args.user), args.include_locale) }),
  },
  'users.list': {
    scopes: ['users:read'],
    optional: ['cursor', 'limit', 'include_locale'],
    run(args, { workspace }) {
      const all = [...workspace.users.values()].filter(({ team_id }) => team_id === TEAM);
      const start = Number(args.cursor ?? 0);
      const end = start + (Number(args.limit) || all.length);
      return {
        members: all.slice(start, end).map((user) => profileOf(user, args.include_locale)),
        response_metadata: { next_cursor: end < all.length ? String(end) : '' },
      };
    },
  },
  'conversations.info': {
    required: ['channel'],
    optional: ['include_locale', 'include_num_members'],
    run(args, { workspace }) {
      const channel = channelOf(workspace, args.channel);
      needScope(workspace, readScopeOf(channel));
      return { channel: { ...channel, is_channel: !channel.is_im, is_shared: channel.is_ext_shared } };
    },
  },
  'conversations.open': {
    scopes: ['im:write'],
    required: ['users'],
    optional: ['return_im'],
    run(args, { workspace }) {
      const user = userOf(workspace, args.users);
      if (user.deleted) refuse('user_disabled');
      return { channel: { id: directChannelOf(user.id) } };
    },
  },
};
