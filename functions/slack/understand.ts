import { settleSentence } from '../approvals/correction.ts';
import { type Reply, settle, viewOf } from '../approvals/settle.ts';
import type { Turn } from '../store/conversations.ts';
import { runCalls } from '../tools/registry.ts';
import { lookUp, shortcutOf } from '../tools/shortcut.ts';
import { type CallResult, isAnswer } from '../tools/tool.ts';
import { joinText } from '../warehouse/text.ts';
import type { View } from '../warehouse/view.ts';
import { isRefusal, NOTHING_CHANGED, type Words, words } from '../warehouse/words.ts';
import { showViews } from './reply.ts';
import type { Visit } from './visit.ts';

const NAME_ALONE = /^(?:[\p{sc=Latin}-]{1,20}(?: [\p{sc=Latin}-]{1,20})?|\p{sc=Han}{1,6})[?？]?$/u;

const NO_MODEL = words(
  'No language model is configured, so I cannot read sentences.',
  '尚未配置语言模型，我还不能理解整句话。',
);
const COMMANDS_WORK = [
  words('Commands still work: ', '命令仍然可用：'),
  joinText(
    ['A100', 'in A100 5', 'out A100 3', 'order 2001', 'help'].map((rest) => ({ code: `/stock ${rest}` })),
    '  ',
  ),
];

export interface Understood {
  reply: Reply;
  /** What to remember of it. */
  turn: Turn;
}

/** A command, a code or a scan is run as it is. Only the rest goes to the model; `onSlow` is called first. */
export async function understand(
  visit: Visit,
  text: string,
  history: readonly Turn[],
  onSlow: () => void,
): Promise<Understood> {
  const { run, context } = visit;
  const finish = (reply: Reply, results: readonly CallResult[], said?: Pick<Turn, 'prose' | 'private'>): Understood => {
    const calls = results.filter(({ malformed }) => !malformed).map(({ call }) => call);
    return { reply, turn: { text, calls, outcome: reply.outcome, ...said, proposal: reply.proposal?.id } };
  };

  const last = history.at(-1);
  const answersModel = run.model !== undefined && last?.outcome === 'asked' && last.prose !== undefined;
  const direct = await shortcutOf(context, text, { bareCodes: !answersModel, hasModel: run.model !== undefined });
  if (direct) return finish(await settle(context, direct), direct);
  if (!run.model) return finish(...(await withoutModel(visit, text, NO_MODEL)));

  onSlow();
  const shown: CallResult[] = [];
  const show = (results: readonly CallResult[]): Promise<void> => {
    shown.push(...results);
    return showViews(
      visit,
      results.map((one) => viewOf(one, [one])),
    );
  };
  const { runAgent } = await import('../agent/loop.ts');
  const signal = AbortSignal.timeout(run.timeLeftMs());
  const { results, prose, failure, modelCalls, tokens } = await runAgent({
    text,
    history,
    context,
    model: run.model,
    signal,
    show,
  });
  Object.assign(run.report, { modelCalls, tokens });
  const all = [...shown, ...results];
  if (failure) run.report.outcome = 'model_failed';
  if (failure && all.length === 0) return finish(...(await withoutModel(visit, text, failure)));

  const settled = await settleSentence(context, text, results, history);
  const reply: Reply =
    shown.length > 0 && results.length === 0 && !settled.proposal ? { ...settled, outcome: 'answered' } : settled;
  const said = failure ? ['⚠️ ', failure] : prose;
  if (!said && all.length > 0) return finish(reply, all);
  // Nothing that the model writes may pass for a receipt.
  const view: View = {
    lines: [said ?? words('I did not understand that. Could you say it another way?', '我没有听懂，可以换个说法吗？')],
    notes: reply.proposal ? [] : [NOTHING_CHANGED],
    private:
      reply.proposal?.private ||
      history.some((turn) => turn.private) ||
      all.some(({ result }) => !isAnswer(result) || result.view.private),
  };
  const outcome = all.length > 0 || reply.proposal ? reply.outcome : 'asked';
  return finish({ ...reply, views: [...reply.views, view], outcome }, all, { prose, private: view.private });
}

async function withoutModel({ context }: Visit, text: string, why: Words): Promise<[Reply, CallResult[]]> {
  // A name alone, such as "tape?", was never a sentence.
  const named = NAME_ALONE.test(text) ? await runCalls(context, [lookUp(text)]) : [];
  if (named.some(({ result }) => !isRefusal(result))) return [await settle(context, named), named];
  const { itemsMentioned } = await import('../search/search.ts');
  const mentioned = await itemsMentioned(context.table, text);
  const results = await runCalls(
    context,
    mentioned.map(({ sku }) => lookUp(sku)),
  );
  const reply = await settle(context, results);
  const notice: View = { lines: [['⚠️ ', why], COMMANDS_WORK], notes: [NOTHING_CHANGED] };
  return [reply.proposal ? reply : { ...reply, views: [notice, ...reply.views] }, results];
}
