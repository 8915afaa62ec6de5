import uFuzzy from '@leeoniya/ufuzzy';
import type { Term } from './terms.ts';

/** How many items get a close look. */
const SHORTLIST = 60;

const WHOLE_TERM = { unicode: true, interSplit: ' ', intraSplit: null, intraContr: '$^' };
/** One slip: a letter wrong, missing, added or swapped, or a missing space. */
const oneSlip = new uFuzzy({ ...WHOLE_TERM, intraMode: 1, intraChars: '[\\p{L} ]' });
/** Letters left out, as in "glvs". */
const clipped = new uFuzzy({ ...WHOLE_TERM, intraIns: 2, intraChars: '\\p{L}' });

export interface Shortlist {
  places: number[];
  /** How much each term tells: more, the fewer items have it. */
  weights: number[];
}

/** The items that share the most with the terms; among equals, those with the least else. */
export function shortlist(texts: string[], terms: readonly Term[]): Shortlist {
  const scores = new Float32Array(texts.length);
  const weights = terms.map((term) => {
    const places = placesOf(texts, term);
    const weight = 1 + Math.log(1 + texts.length / Math.max(places.length, 1));
    const wholes = term.spellings.map((spelling) => ` ${spelling} `);
    for (const place of places) {
      const text = texts[place] ?? '';
      const share = wholes.some((whole) => text.includes(whole)) ? 1 : text.includes(term.text) ? 0.8 : 0.6;
      scores[place] = (scores[place] ?? 0) + weight * share + 1 / text.length;
    }
    return weight;
  });
  return { places: highest(scores), weights };
}

function placesOf(texts: string[], { text, kind, spellings }: Term): number[] {
  if (kind === 'code') return containing(texts, text.replace(/ [a-z]+$/, ' '));
  if (kind === 'syllable') return containing(texts, text.length > 1 ? ` ${text} ` : text);
  if (text.length < 3) return containing(texts, text);
  const [, other = text] = spellings;
  const near = oneSlip.filter(texts, other.length < text.length && other.length > 3 ? other : text) ?? [];
  if (near.length > 0) return near;
  return [...new Set([...(clipped.filter(texts, text) ?? []), ...containing(texts, ` ${text.slice(0, 3)}`)])];
}

function containing(texts: readonly string[], part: string): number[] {
  const places: number[] = [];
  for (let place = 0; place < texts.length; place++) if (texts[place]?.includes(part)) places.push(place);
  return places;
}

/** Sorting every match of a common word would take longer than finding them. */
function highest(scores: Float32Array): number[] {
  let best: number[] = [];
  let floor = 0;
  const trim = (): number[] => best.sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0)).slice(0, SHORTLIST);
  for (let place = 0; place < scores.length; place++) {
    if ((scores[place] ?? 0) > floor && best.push(place) === 2 * SHORTLIST) {
      best = trim();
      floor = scores[best.at(-1) ?? 0] ?? 0;
    }
  }
  return trim();
}
