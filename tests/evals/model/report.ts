import type { Trial } from './trial.ts';

/** One thing asked in one message, which should take one model call. */
const ROUTINE = ['look-up', 'in and out', 'numbers', 'other changes', 'orders', 'reports', 'admin', 'several lines'];

function mean(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0) / values.length;
}

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return mean(sorted.slice(Math.floor((sorted.length - 1) / 2), Math.floor(sorted.length / 2) + 1));
}

function rowOf(trials: readonly Trial[], repeat: number): Record<string, number | string> {
  const count = (key: keyof Trial): number => trials.filter((trial) => trial[key]).length;
  const calls = trials.map(({ turns }) => turns.at(-1) ?? []);
  const ids = [...new Set(trials.map(({ id }) => id))];
  const steady = ids.filter((id) => trials.every((trial) => trial.id !== id || trial.success));
  return {
    runs: trials.length,
    success: `${count('success')} (${Math.round((100 * count('success')) / trials.length)}%)`,
    ...(repeat > 1 && { [`pass^${repeat}`]: `${Math.round((100 * steady.length) / ids.length)}%` }),
    'wrong proposal': count('wrongProposal'),
    'needless question': count('needlessQuestion'),
    'wrong figure': count('wrongFigure'),
    'unclicked write': count('wrote'),
    calls: Number(mean(calls.map(({ length }) => length)).toFixed(2)),
    tokens: Math.round(
      mean(calls.map((turn) => turn.reduce((all, one) => all + one.promptTokens + one.outputTokens, 0))),
    ),
    'median s': Number((median(trials.map(({ ms }) => ms)) / 1000).toFixed(1)),
  };
}

/** A row for each category, each language, the routine cases and all of them. */
export function summaryOf(trials: readonly Trial[], repeat: number): Record<string, ReturnType<typeof rowOf>> {
  const categories = [...new Set(trials.map(({ category }) => category))];
  const groups: [string, Trial[]][] = [
    ...categories.map((name): [string, Trial[]] => [name, trials.filter(({ category }) => category === name)]),
    ['English', trials.filter(({ id }) => id.startsWith('en/'))],
    ['Chinese', trials.filter(({ id }) => id.startsWith('zh/'))],
    ['routine', trials.filter(({ category }) => ROUTINE.includes(category))],
    ['all', [...trials]],
  ];
  return Object.fromEntries(groups.filter(([, some]) => some[0]).map(([name, some]) => [name, rowOf(some, repeat)]));
}
