import type { Table } from '../store/table.ts';
import { type Catalogue, FORM_BREAK, openCatalogue } from './catalogue.ts';
import { certainOf, type Match, saysWhatItIs } from './certainty.ts';
import { fit, QUALITY, scoreOf } from './fit.ts';
import { fold, sounded } from './fold.ts';
import { shortlist } from './shortlist.ts';
import { asPinyin, type Term, termsOf } from './terms.ts';

export interface Candidate {
  sku: string;
  name: string;
}

export interface Found {
  /** Set only when the query can mean nothing else. */
  sure?: string;
  /** Best first. */
  candidates: Candidate[];
}

const MAX_CANDIDATES = 5;
/** Each term is one pass over the catalogue. The rest of a longer query is only held against the shortlist. */
const MAX_PASSES = 8;
const MIN_SCORE = 0.3;
/** A candidate this far behind the best is noise. */
const MIN_SHARE_OF_BEST = 0.7;
/** With a match this good in the spelling, nobody meant a sound-alike. */
const GOOD_SCORE = 0.75;
const SOUND_DISCOUNT = 0.85;

export async function searchItems(table: Table, query: string): Promise<Found> {
  const [catalogue, folded] = await Promise.all([openCatalogue(table), fold(query)]);
  const terms = termsOf(folded);
  const spelled = matchesOf(catalogue, 'spellings', terms);
  const sure = await certainOf(terms, spelled);
  const isSettled = (spelled[0]?.score ?? 0) >= GOOD_SCORE || !catalogue.sounds.some(Boolean);
  const heard = isSettled ? [] : matchesOf(catalogue, 'sounds', asPinyin(termsOf(await sounded(folded))));
  const ranked = [...spelled, ...heard].sort(byScore);
  const floor = Math.max(MIN_SCORE, (ranked[0]?.score ?? 0) * MIN_SHARE_OF_BEST);
  const offered = [...(sure ? [sure] : []), ...ranked.filter(({ score }) => score >= floor)];
  return { sure: sure?.sku, candidates: candidatesOf(offered) };
}

/** The items that a whole sentence seems to name. A hint, never a choice. */
export async function itemsMentioned(table: Table, sentence: string): Promise<Candidate[]> {
  const [catalogue, folded] = await Promise.all([openCatalogue(table), fold(sentence.slice(0, 300))]);
  const matches = matchesOf(catalogue, 'spellings', termsOf(folded), 5 * MAX_PASSES);
  const mentioned: Match[] = [];
  for (const match of matches) {
    const fits = match.fits.map((one) => ({
      ...one,
      rest: one.tokens.filter(
        (_, at) => !one.hits.some((hit) => hit?.quality === QUALITY.whole && at >= hit.at && at < hit.at + hit.length),
      ),
    }));
    const isNamed = fits.some(({ tokens, rest }) => tokens.length > 0 && rest.length === 0);
    if (isNamed || (fits[1] && (await saysWhatItIs(match.name, fits[1])))) mentioned.push(match);
  }
  return candidatesOf(mentioned);
}

function matchesOf(catalogue: Catalogue, by: 'spellings' | 'sounds', terms: Term[], passes = MAX_PASSES): Match[] {
  const texts = catalogue[by];
  const { places, weights } = shortlist(texts, terms.slice(0, passes));
  const allWeights = terms.map((_, index) => weights[index] ?? Math.min(...weights));
  return places
    .map((place) => {
      const fits = (texts[place] ?? '').split(FORM_BREAK).map((form) => fit(terms, form));
      const score = scoreOf(fits, allWeights) * (by === 'sounds' ? SOUND_DISCOUNT : 1);
      return { sku: catalogue.skus[place] ?? '', name: catalogue.names[place] ?? '', fits, score };
    })
    .sort(byScore);
}

function byScore(a: Match, b: Match): number {
  return b.score - a.score;
}

function candidatesOf(matches: readonly Match[]): Candidate[] {
  return [...new Map(matches.map(({ sku, name }) => [sku, { sku, name }])).values()].slice(0, MAX_CANDIDATES);
}
