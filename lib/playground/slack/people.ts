export const TEAM = 'TPLAYGROUND';
export const APP = 'ASTOREKEEPER';
export const BOT_USER = 'UBOT';
export const BOT_ID = 'BSTOREKEEPER';
export const BOT_NAME = 'Storekeeper';

/** As `users.info` gives it. */
export interface User {
  id: string;
  real_name?: string;
  team_id?: string;
  locale?: string;
  is_admin?: boolean;
  is_owner?: boolean;
  is_restricted?: boolean;
  is_ultra_restricted?: boolean;
  is_stranger?: boolean;
  is_bot?: boolean;
  deleted?: boolean;
}

/** As `conversations.info` gives it. */
export interface Channel {
  id: string;
  name?: string;
  /** Whether the bot has been added. */
  is_member?: boolean;
  is_private?: boolean;
  is_ext_shared?: boolean;
  is_im?: boolean;
  /** Whose direct messages these are. */
  user?: string;
}

export const USERS: User[] = [
  { id: 'UCLERK', real_name: 'Clerk' },
  { id: 'UCLERK2', real_name: 'Clerk 2' },
  { id: 'UMANAGER', real_name: 'Manager' },
  { id: 'UADMIN', real_name: 'Admin', is_admin: true, is_owner: true },
  { id: 'UVIEWER', real_name: 'Viewer' },
  { id: 'UGUEST', real_name: 'Guest', is_restricted: true },
  // No flag marks someone of another organisation: only their team does.
  { id: 'UEXTERNAL', real_name: 'External', team_id: 'TSUPPLIER', locale: undefined },
  { id: BOT_USER, real_name: BOT_NAME, is_bot: true },
];

export const CHANNELS: Channel[] = [
  { id: 'CWAREHOUSE', name: 'warehouse' },
  { id: 'CSHARED', name: 'shared-with-supplier', is_ext_shared: true },
];

export function directChannelOf(user: string): string {
  return `D${user.slice(1)}`;
}
