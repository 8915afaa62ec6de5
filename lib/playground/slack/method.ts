import type { Json } from '../wire.ts';
import { refuse, type Workspace } from './workspace.ts';

/** A form's fields. Nested values are JSON text. */
export type Args = Record<string, string | undefined>;

export interface Scene {
  workspace: Workspace;
  /** Where the caller reaches the stand-in. */
  baseUrl: string;
  trace?: number;
}

/** One Web API method, as Slack's reference describes it. */
export interface Method {
  /** Any one of these is enough. */
  scopes?: string[];
  required?: string[];
  optional?: string[];
  run(args: Args, scene: Scene): Json;
}

export function needScope(workspace: Workspace, ...scopes: string[]): void {
  if (!scopes.some((scope) => workspace.scopes.has(scope))) refuse('missing_scope', `needed: ${scopes.join(' or ')}`);
}

export function jsonOf(text: string, errorCode: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return refuse(errorCode, 'not JSON');
  }
}

export function isOn(flag: string | undefined): boolean {
  return flag === 'true' || flag === '1';
}
