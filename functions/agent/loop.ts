import type { Turn } from '../store/conversations.ts';
import { countRequest, spendTokens, tokensSpent } from '../store/usage.ts';
import { schemasFor } from '../tools/registry.ts';
import { type CallResult, isAnswer, isDraft, type ToolContext } from '../tools/tool.ts';
import type { Words } from '../warehouse/words.ts';
import { FAILURES } from './failures.ts';
import { hasVagueVerb } from './intent.ts';
import { asksForMore, looseEnds, withOmissions } from './loose-ends.ts';
import type { Limits, Model } from './model.ts';
import { GO_ON, NUDGE, openingMessages, resultText } from './prompt.ts';
import { checkedProse } from './prose.ts';
import { WHAT_TO_DO } from './questions.ts';
import { type Request, readRequest } from './request.ts';
import { attempt, knownIn, type Work, withTurn, writes } from './work.ts';

const MAX_TURNS = 6;
const MAX_RETRIES = 2;
const MAX_TOKENS = 30_000;
const CANNOT = /\b(?:cannot|can.t|unable|no way)\b|无法|不能|不支持/i;

export interface AgentInput {
  text: string;
  history: readonly Turn[];
  context: ToolContext;
  model: Model;
  signal: AbortSignal;
  /** Posts answers early, while the loop goes on. They are not returned again. */
  show(results: CallResult[]): Promise<void>;
}

export interface AgentResult {
  results: CallResult[];
  /** Already checked for invented figures, links and claims. */
  prose?: string;
  failure?: Words;
  modelCalls: number;
  tokens: number;
}

interface Run {
  work: Work;
  shown: Set<CallResult>;
  modelCalls: number;
  tokens: number;
  prose?: string;
  failure?: Words;
}

/** Turns a sentence into tool results. A model's fault is never thrown: it becomes `failure`. */
export async function runAgent(input: AgentInput): Promise<AgentResult> {
  const { context, model } = input;
  const [request, barred] = await Promise.all([
    readRequest(context, input.text, input.history),
    overLimit(context, model.limits),
  ]);
  if (barred) return { results: [], failure: barred, modelCalls: 0, tokens: 0 };
  const run = await converse(input, request);
  if (run.tokens > 0) await spendTokens(context.table, context.today, run.tokens, context.nowMs);
  return conclude(context, request, run);
}

async function converse({ context, model, history, show, ...input }: AgentInput, request: Request): Promise<Run> {
  const signal = AbortSignal.any([input.signal, AbortSignal.timeout(model.limits.timeoutMs)]);
  const tools = [...schemasFor(context), GO_ON];
  const messages = openingMessages(request, history, context);
  const run: Run = { work: { done: [], owed: [] }, shown: new Set(), modelCalls: 0, tokens: 0 };

  for (let retries = 0; run.modelCalls < MAX_TURNS && run.tokens < MAX_TOKENS; ) {
    const completion = await model.complete(messages, tools, signal);
    run.modelCalls += 1;
    run.tokens += completion.tokens;
    if ('failure' in completion) return { ...run, failure: completion.failure };
    const { turn } = completion;
    if (turn.calls.length === 0) {
      const prose = await checkedProse(turn.text, await knownIn(request, run.work));
      if (prose || !turn.text || run.modelCalls > 1) return { ...run, prose };
      messages.push({ role: 'assistant', text: '…', calls: [] }, { role: 'user', text: NUDGE });
      continue;
    }

    const calls = turn.calls.filter(({ tool }) => tool !== GO_ON.name);
    const attempts = await Promise.all(calls.map((call) => attempt(context, request, run.work, call)));
    const before = run.work.done.length;
    run.work = withTurn(context, run.work, attempts);
    const { done, owed } = run.work;
    const left = await looseEnds(request, [...done, ...owed]);
    const wantsMore = left.length > 0 || calls.length < turn.calls.length || asksForMore(request, done, context.tools);
    const goesOn = owed.length > 0 ? retries++ < MAX_RETRIES : done.length > before && wantsMore;
    if (!goesOn) return run;

    const answers = done.slice(before).filter(({ result }) => isAnswer(result));
    if (answers.length > 0) await show(answers);
    for (const answer of answers) run.shown.add(answer);
    messages.push(turn);
    for (const call of turn.calls) {
      const made = attempts[calls.indexOf(call)];
      messages.push({
        role: 'tool',
        id: call.id,
        text: made ? resultText(made, call === calls.at(-1) ? left : []) : 'ok',
      });
    }
  }
  return { ...run, failure: FAILURES.gaveUp };
}

/** The writes of a request stand or fall together, so none is proposed while a part of it is missing. */
async function conclude(context: ToolContext, request: Request, run: Run): Promise<AgentResult> {
  const { work, shown, modelCalls, tokens } = run;
  const owed = work.owed.filter(({ call }) => context.tools.some(({ name }) => name === call.tool));
  const isWhole = !run.failure && work.owed.every((one) => !one.malformed);
  const kept = work.done.filter(({ call, result }) => isWhole || !writes(context, call) || !isDraft(result));
  const results = [
    ...withOmissions(kept, await looseEnds(request, work.done)).filter((one) => !shown.has(one)),
    ...owed,
  ];

  // Beside a card or a question of code's, the model's words are worth showing only if they say what it could not do.
  const isCovered =
    results.some(({ result, malformed }) => !isAnswer(result) && !malformed) && !CANNOT.test(run.prose ?? '');
  const isOnlyLookUp = work.done.length > 0 && work.done.every(({ result }) => isAnswer(result));
  const unclear = isOnlyLookUp && hasVagueVerb(request.text) ? WHAT_TO_DO[context.language] : undefined;
  const prose = isCovered ? undefined : (run.prose ?? unclear);
  const isLost = owed.length === 0 && (kept.length < work.done.length || (kept.length === 0 && !prose));
  return { results, prose, failure: run.failure ?? (isLost ? FAILURES.gaveUp : undefined), modelCalls, tokens };
}

async function overLimit({ table, person, nowMs, today }: ToolContext, limits: Limits): Promise<Words | undefined> {
  const [requests, tokens] = await Promise.all([countRequest(table, person.id, nowMs), tokensSpent(table, today)]);
  if (tokens >= limits.tokensPerDay) return FAILURES.budget;
  return requests > limits.requestsPerMinute ? FAILURES.rate : undefined;
}
