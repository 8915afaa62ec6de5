/** What travels on the queue: one job to an SQS message, as JSON. */
export type Job = SlackJob | TickJob;

export interface SlackJob {
  kind: 'slack';
  /** The same for every delivery of one request: it dedupes, and it ties the logs of both functions together. */
  id: string;
  /** The FIFO group. Jobs of one group run one at a time, in order. */
  group: string;
  receivedAtMs: number;
  /** Slack's payload as Bolt parsed it. */
  body: Record<string, unknown>;
  /** How many times the worker has passed this job on to itself, to outlast a Lambda's time limit. */
  hops?: number;
}

/** The stack's schedule sends `{"kind":"tick"}` every quarter of an hour. */
export interface TickJob {
  kind: 'tick';
}

/** The last delivery only tells the sender that the request failed; the job then goes to the dead-letter queue. */
export const MAX_DELIVERIES = 6;
