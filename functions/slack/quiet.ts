import type { Logger, LogLevel } from '@slack/bolt';

/** Bolt's own lines quote headers and whole events. */
export const QUIET: Logger = {
  debug() {},
  info() {},
  warn() {},
  error() {},
  setLevel() {},
  setName() {},
  getLevel: () => 'error' as LogLevel,
};
