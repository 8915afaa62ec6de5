import type { ShownMessage, Snapshot } from '../snapshot.ts';
import { words } from './dom.ts';

export const BOT = 'UBOT';

export interface State {
  snapshot: Snapshot;
  user: string;
  /** `messages`, `home`, or a channel's id. */
  place: string;
  /** The thread that the composer writes in. */
  thread?: string;
  /** The newest message that each person has had in front of them, by user and channel. */
  readUpTo: Map<string, string>;
  /** Messages from before the page was opened count as read. */
  openedAt: string;
  requestsUnderWay: number;
  isOffline: boolean;
  error?: string;
}

export const state: State = {
  snapshot: { version: 0, hasModel: true, users: [], channels: [], messages: [], homes: {} },
  user: 'UCLERK',
  place: 'messages',
  readUpTo: new Map(),
  openedAt: '',
  requestsUnderWay: 0,
  isOffline: false,
};

export const changes = new EventTarget();

export function update(change: Partial<State>): void {
  Object.assign(state, change);
  changes.dispatchEvent(new Event('change'));
}

export function nameOf(user: string): string {
  return state.snapshot.users.find(({ id }) => id === user)?.real_name ?? user;
}

export function channelNameOf(channel: string): string {
  return state.snapshot.channels.find(({ id }) => id === channel)?.name ?? channel;
}

/** App Home has none. */
function channelAt(place: string, user: string): string | undefined {
  return state.snapshot.channels.find((one) => (place === 'messages' ? one.user === user : one.id === place))?.id;
}

export function messagesAt(place: string, user: string): ShownMessage[] {
  const id = channelAt(place, user);
  return state.snapshot.messages.filter(({ channel, visibleTo = user }) => channel === id && visibleTo === user);
}

export function markRead(): void {
  state.readUpTo.set(`${state.user} ${state.place}`, state.snapshot.messages.at(-1)?.ts ?? '');
}

export function unreadAt(place: string, user: string): number {
  const readUpTo = state.readUpTo.get(`${user} ${place}`) ?? state.openedAt;
  return messagesAt(place, user).filter((message) => message.user === BOT && message.ts > readUpTo).length;
}

export function go(change: Partial<Pick<State, 'user' | 'place'>>): void {
  update({ ...change, thread: undefined, error: undefined });
  if (state.place === 'home') void request('home', {});
}

export const OFFLINE = words('The playground is not running. Start it again.', '演练场未在运行，请重新启动。');

/** Resolves to whether the playground took it. What the bot posts arrives through `follow`. */
export async function request(action: 'say' | 'click' | 'home', body: object): Promise<boolean> {
  update({ requestsUnderWay: state.requestsUnderWay + 1, error: undefined });
  const init = { method: 'POST', body: JSON.stringify({ user: state.user, ...body }) };
  const { error }: { error?: string } = await fetch(`/api/${action}`, init)
    .then((response) => response.json())
    .catch(() => ({ error: OFFLINE }));
  update({ requestsUnderWay: state.requestsUnderWay - 1, error });
  return error === undefined;
}

const RECONNECT_MS = 1000;

/** Each answer comes only when the workspace has changed. */
export async function follow(): Promise<never> {
  for (;;) {
    const snapshot: Snapshot | undefined = await fetch(`/api/state?after=${state.snapshot.version}`)
      .then((response) => (response.ok ? response.json() : undefined))
      .catch(() => undefined);
    if (snapshot && state.snapshot.version === 0) state.openedAt = snapshot.messages.at(-1)?.ts ?? '';
    update({ snapshot: snapshot ?? state.snapshot, isOffline: !snapshot });
    if (!snapshot) await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}
