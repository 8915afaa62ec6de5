import { BOT_NAME, BOT_USER } from './people.ts';
import type { Workspace } from './workspace.ts';

/** A mention, already marked up or as typed; a web address; or a character that Slack escapes. */
const TOKEN = /<[@#][A-Z0-9]+(?:\|[^<>]*)?>|(?<![\w.])[@#][\w-]+|https?:\/\/[^\s<>|]+|[&<>]/g;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** What Slack makes of typed text. A script has no mention picker, so it may write `<@UCLERK>` as well as `@UCLERK`. */
export function asSlackText(workspace: Workspace, typed: string): string {
  return typed.replace(TOKEN, (token) => {
    if (token.startsWith('http')) return `<${token.replaceAll('&', '&amp;')}>`;
    if (token.startsWith('@')) return userMention(workspace, token.slice(1)) ?? token;
    if (token.startsWith('#')) return channelMention(workspace, token.slice(1)) ?? token;
    return ENTITIES[token] ?? token;
  });
}

function userMention({ users }: Workspace, name: string): string | undefined {
  const upper = name.toUpperCase();
  const id = upper === BOT_NAME.toUpperCase() ? BOT_USER : [upper, `U${upper}`].find((one) => users.has(one));
  return id && `<@${id}>`;
}

function channelMention({ channels }: Workspace, name: string): string | undefined {
  const channel = [...channels.values()].find((one) => !one.is_im && (one.id === name || one.name === name));
  return channel && `<#${channel.id}|${channel.name ?? ''}>`;
}
