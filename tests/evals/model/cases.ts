import type { Expected } from './case.ts';
import { CHINESE } from './chinese.ts';
import { ENGLISH } from './english.ts';

export interface Case extends Expected {
  id: string;
  category: string;
  say: string[];
  user: string;
  set: 'tuning' | 'aside';
}

export const CASES: Case[] = Object.entries({ en: ENGLISH, zh: CHINESE }).flatMap(([language, categories]) =>
  Object.entries(categories).flatMap(([category, rows]) =>
    rows.map(([say, ...expected], index) =>
      Object.assign(
        {
          id: `${language}/${category}/${index + 1}`,
          category,
          say: [say].flat(),
          user: 'UCLERK',
          set: index % 3 === 2 ? 'aside' : 'tuning',
        },
        ...expected,
      ),
    ),
  ),
);
