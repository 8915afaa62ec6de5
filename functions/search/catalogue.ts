import { getSnapshotHead, type Naming, namingsAfter, readSnapshot } from '../store/names.ts';
import type { Table } from '../store/table.ts';
import { fold, HAN, sounded, spaced, tokensOf } from './fold.ts';
import { FORM_BREAK, type Lexicon, setText } from './lexicon.ts';

/** Raise this when `fold` or `listingOf` changes. Older snapshots are then passed over, and rebuilt from the log. */
export const EDITION = 1;

/** Even as incompressible Chinese, a part of this many characters fits a 400 KB row. */
const PART_CHARS = 110_000;

/** Parallel lists, one place for each item. An archived item keeps its place, with nothing to match. */
export interface Catalogue {
  /** The last log number applied. */
  through: number;
  skus: string[];
  names: string[];
  /** Each item's forms, folded. */
  spellings: Lexicon;
  /** The same in pinyin, and as pinyin initials. Empty for an item with no Chinese. */
  sounds: Lexicon;
  places: Map<string, number>;
}

type Listing = [sku: string, name: string, spelling: string, sound: string];

const opened = new WeakMap<Table, Promise<Catalogue | undefined>>();

/** The worker's copy of the names, caught up by one consistent query. Callers take turns, so the log applies in order. */
export function openCatalogue(table: Table): Promise<Catalogue> {
  const earlier = opened.get(table) ?? Promise.resolve(undefined);
  const current = earlier.then(async (known) => catchUp(table, known ?? (await fromSnapshot(table))));
  opened.set(
    table,
    current.catch(() => earlier),
  );
  return current;
}

async function fromSnapshot(table: Table): Promise<Catalogue> {
  const catalogue: Catalogue = {
    through: 0,
    skus: [],
    names: [],
    spellings: { texts: [] },
    sounds: { texts: [] },
    places: new Map(),
  };
  const head = await getSnapshotHead(table);
  const parts = head?.edition === EDITION ? await readSnapshot<Listing[]>(table, head) : undefined;
  if (!head || !parts) return catalogue;
  for (const part of parts) for (const listing of part) enter(catalogue, listing);
  return { ...catalogue, through: head.through };
}

async function catchUp(table: Table, catalogue: Catalogue): Promise<Catalogue> {
  for await (const { number, namings } of namingsAfter(table, catalogue.through)) {
    for (const listing of await Promise.all(namings.map(listingOf))) enter(catalogue, listing);
    // A restore writes rows in any order. What lies past a gap is read again until the gap is filled.
    if (number === catalogue.through + 1) catalogue.through = number;
  }
  return catalogue;
}

function enter(catalogue: Catalogue, [sku, name, spelling, sound]: Listing): void {
  const place = catalogue.places.get(sku) ?? catalogue.skus.length;
  catalogue.places.set(sku, place);
  catalogue.skus[place] = sku;
  catalogue.names[place] = name;
  setText(catalogue.spellings, place, spelling);
  setText(catalogue.sounds, place, sound);
}

async function listingOf({ sku, names }: Naming): Promise<Listing> {
  const [name] = names;
  if (name === undefined) return [sku, '', '', ''];
  const forms = await Promise.all([sku, ...names].map(fold));
  const sounds = (await Promise.all(forms.filter((form) => HAN.test(form)).map(sounded))).map(tokensOf);
  const initials = sounds.map((tokens) => [tokens.map((token) => token.replace(/(?<=^[a-z]).+/, '')).join('')]);
  const joined = (all: string[][]): string => all.map(spaced).join(FORM_BREAK);
  return [sku, name, joined(forms.map(tokensOf)), joined([...sounds, ...initials])];
}

export function snapshotParts({ skus, names, spellings, sounds }: Catalogue): Listing[][] {
  const parts: Listing[][] = [];
  let room = 0;
  skus.forEach((sku, place) => {
    const listing: Listing = [sku, names[place] ?? '', spellings.texts[place] ?? '', sounds.texts[place] ?? ''];
    const size = JSON.stringify(listing).length;
    if (size > room) {
      parts.push([]);
      room = PART_CHARS;
    }
    parts.at(-1)?.push(listing);
    room -= size;
  });
  return parts;
}
