import type { Words } from './words.ts';

/** Strings are always shown as they are, never as markup. A list is joined with nothing between. */
export type Text = string | Words | Mention | { code: string } | readonly Text[];

export type Mention = { user: string } | { channel: string };

/** One request to a tool. Its arguments are not validated yet. */
export interface Call {
  tool: string;
  args: unknown;
}

/** A button that runs `calls` as whoever asked, with no model call. */
export interface FollowUp {
  /** The button's action id: lower-case letters, digits and underscores. */
  action: string;
  label: Text;
  calls: Call[];
}

export interface Grid {
  columns: Text[];
  rows: Text[][];
}

/** Slack's limit. */
export const MAX_CHART_POINTS = 20;

export interface Chart {
  title: Text;
  series: Text;
  points: { label: string; value: number }[];
}

export interface Attachment {
  name: string;
  bytes: Uint8Array;
}

/** What a person sees, with no Slack in it. */
export interface View {
  title?: Text;
  lines?: Text[];
  /** Labelled figures, shown on one line. */
  facts?: [label: Text, value: Text][];
  table?: Grid;
  chart?: Chart;
  /** Small print. */
  notes?: Text[];
  buttons?: FollowUp[];
  /** The buttons answer a question, so only the asker may press one, and only once. */
  asks?: boolean;
  /** The waiting proposal that a button's own proposal takes the place of. */
  replaces?: string;
  file?: Attachment;
  /** For the asker alone, wherever they asked: order details and costs. */
  private?: boolean;
}
