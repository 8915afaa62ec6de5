/** Parts the ways to write one item: its SKU, its name, then each alias. */
export const FORM_BREAK = '|';

/** One text for each place in the catalogue, and which places hold each token. */
export interface Lexicon {
  texts: string[];
  /** Made by the first search that needs it, and kept up from then on. */
  index?: Index;
}

export interface Index {
  places: Map<string, number[]>;
  /** Every token that has been seen, for a fuzzy look-up. */
  words: string[];
  numbers: string[];
  /** The length of each place's shortest name. */
  lengths: number[];
}

export function setText({ texts, index }: Lexicon, place: number, text: string): void {
  const was = texts[place] ?? '';
  texts[place] = text;
  if (!index) return;
  for (const token of was.split(' ')) {
    const places = index.places.get(token) ?? [];
    const at = places.indexOf(place);
    if (at >= 0) places.splice(at, 1);
  }
  add(index, place, text);
}

export function indexOf(lexicon: Lexicon): Index {
  if (lexicon.index) return lexicon.index;
  const index: Index = { places: new Map(), words: [], numbers: [], lengths: [] };
  for (const [place, text] of lexicon.texts.entries()) add(index, place, text);
  lexicon.index = index;
  return index;
}

function add(index: Index, place: number, text: string): void {
  let shortest = text.length;
  let length = Number.POSITIVE_INFINITY;
  for (const token of text.split(' ')) {
    if (token === FORM_BREAK || token === '') {
      if (length > 0) shortest = Math.min(shortest, length);
      if (token) length = 0;
      continue;
    }
    length += token.length;
    const places = index.places.get(token);
    if (places) places.push(place);
    else {
      index.places.set(token, [place]);
      (isNumber(token) ? index.numbers : index.words).push(token);
    }
  }
  index.lengths[place] = shortest;
}

export function isNumber(token: string): boolean {
  return /^\d/.test(token);
}
