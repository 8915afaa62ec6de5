import { type Books, openOf, UNIT } from '../checks/books.ts';
import type { Random } from '../random.ts';
import type { Operation, Pattern } from '../scene.ts';
import {
  BULK_ITEMS,
  CLERKS,
  COST,
  EVERYONE,
  FLOATERS,
  HOT_ITEMS,
  LOCATIONS,
  MANAGERS,
  NEW_ITEMS,
  WORKSPACE_ADMINS,
} from './opening.ts';

/** Something to ask the bot for, and what the asker means by it. */
export interface Request extends Pick<Operation, 'meant' | 'calls' | 'looksUp'> {
  /** Who would usually ask. */
  by: readonly string[];
  text: string;
  /** Only a model can read it. */
  isSentence?: boolean;
  csv?: string;
}

export type Kind = keyof ReturnType<typeof requestKinds>;

interface Line {
  sku: string;
  qty: number;
  location?: string;
  lot?: string;
}

/** Each kind of request. Many are impossible by the time they arrive, or were never possible. */
export function requestKinds(random: Random, books: Books) {
  const { int, pick, chance } = random;
  const maybe = <T>(odds: number, value: T): T | undefined => (chance(odds) ? value : undefined);
  const exists = (subject: string): boolean => Object.keys(books.sheet(subject)).length > 0;
  const item = (): string => pick([...HOT_ITEMS, 'H1', ...NEW_ITEMS.filter((sku) => exists(`item ${sku}`))]);
  const order = (kind: 'S' | 'P'): string => pick(books.subjects(`order ${kind}`))?.slice(6) ?? `${kind}1`;
  /** The first free number, so that two people often want the same one. */
  const newOrder = (kind: 'S' | 'P'): string => `${kind}${books.subjects(`order ${kind}`).length + 1}`;
  const itemOn = (id: string): string =>
    pick(Object.keys(books.sheet(`order ${id}`)).filter((field) => field.startsWith('qty ')))?.slice(4) ?? item();
  const line = (sku = item(), most = 9): Line => ({
    sku,
    qty: int(1, most) * UNIT - (sku === 'H2' && chance(0.5) ? int(1, 99) * 10 : 0),
    location: maybe(0.7, pick([...LOCATIONS, 'A1', 'A1'])),
    lot: sku === 'H3' ? maybe(0.9, pick(['L1', 'L1', 'L2'])) : undefined,
  });
  const typed = ({ sku, qty, location, lot }: Line): string =>
    [sku, qty / UNIT, location && `location=${location}`, lot && `lot=${lot}`]
      .filter((part) => part !== undefined)
      .join(' ');
  const exactly = (by: readonly string[], text: string, ...steps: Pattern[]): Request => ({
    by,
    text,
    meant: { exactly: steps },
  });
  const stock = (verb: string, kind: Pattern['kind'], one: Line, more = '', by = CLERKS): Request =>
    exactly(by, `${verb} ${typed(one)}${more}`, { kind, ...one });
  const list = (lines: [isIn: boolean, Line][]): Request =>
    exactly(
      CLERKS,
      lines.map(([isIn, one]) => `${isIn ? 'in' : 'out'} ${typed(one)}`).join('\n'),
      ...lines.map(([isIn, one]): Pattern => ({ kind: isIn ? 'receive' : 'issue', ...one })),
    );
  const create = (kind: 'S' | 'P', lines: Line[]): Request => {
    const [id, owner] = [newOrder(kind), maybe(0.2, 'UVIEWER')];
    const goods = lines.map(({ sku, qty }) => `${sku} ${qty / UNIT}`).join(', ');
    return exactly(
      CLERKS,
      `${kind === 'S' ? 'sell' : 'buy'} Party${id} ${goods} order=${id}${owner ? ` owner=@${owner}` : ''}`,
      { kind: 'order', order: id, create: kind === 'S' ? 'sales' : 'purchase', set: { party: `Party${id}`, owner } },
      ...lines.map(({ sku, qty }): Pattern => ({ kind: 'add_line', order: id, sku, qty })),
    );
  };
  const fulfil = (verb: string, kind: Pattern['kind'], id: string): Request => {
    if (chance(0.4)) return { by: CLERKS, text: `${verb} ${id}`, meant: { among: [{ kind, order: id }] } };
    const sku = itemOn(id);
    const one = line(sku, Math.ceil(openOf(books.sheet(`order ${id}`), sku) / UNIT) + 1);
    return exactly(CLERKS, `${verb} ${id} ${typed(one)}`, { kind, order: id, ...one });
  };
  /** The busy items come last, where a later batch can find them gone. */
  const many = (): string[] => [...BULK_ITEMS, 'H4', 'H2', 'H1'];
  const importing = (lines: Line[]): Request => ({
    by: MANAGERS,
    text: '',
    csv: [
      'SKU,Name,Quantity,Location,Cost',
      ...lines.map(({ sku, qty }) => `${sku},Part ${sku},${qty / UNIT},A1,${COST}`),
    ].join('\n'),
    meant: {
      among: [
        { kind: 'location' },
        ...lines.flatMap(({ sku, qty }): Pattern[] => [
          { kind: 'item', sku },
          { kind: 'count', sku, qty },
        ]),
      ],
    },
  });

  return {
    receive: () =>
      chance(0.2)
        ? stock('in', 'receive', line(), ` cost=${COST}`, MANAGERS)
        : stock(pick(['in', 'in', '入库']), 'receive', line()),
    issue: () => stock(pick(['out', 'out', '出库']), 'issue', line(item(), 15)),
    count: () => stock('count', 'count', line(item(), 25)),
    writeOff: () => stock('writeoff', 'write_off', line(item(), 4), ' reason=crushed'),
    move() {
      const [{ location, ...one }, to] = [line(), pick(LOCATIONS)];
      const text = `move ${typed(one)} to=${to}${location ? ` from=${location}` : ''}`;
      return exactly(CLERKS, text, { kind: 'move', ...one, location, to });
    },
    list: () => list(Array.from({ length: int(2, 5) }, () => [chance(0.6), line()])),
    location() {
      const location = `C${int(1, 4)}`;
      return exactly(CLERKS, `location add ${location}`, { kind: 'location', location });
    },
    newItem() {
      const sku = NEW_ITEMS.find((one) => !exists(`item ${one}`)) ?? 'N1';
      const name = `Part ${pick(['red', 'green', 'blue'])}`;
      return exactly(MANAGERS, `new ${sku} ${name} cost=${COST}`, { kind: 'item', sku, create: true, set: { name } });
    },
    editItem() {
      const [sku, n] = [item(), int(1, 20)];
      const [text, set] = pick<[string, object]>([
        [`edit ${sku} reorder=${n}`, { reorderLevel: n * UNIT }],
        [`edit ${sku} price=${n}`, { price: String(n) }],
        [`edit ${sku} alias=nick${n}`, {}],
        [`edit ${sku} alias=nick${n}`, {}],
        [`archive ${sku}`, { archived: true }],
        [`restore ${sku}`, { archived: false }],
      ]);
      return exactly(MANAGERS, text, { kind: 'item', sku, create: false, set });
    },
    barcode() {
      const sku = item();
      const taken = books.subjects('item ').flatMap((subject) => books.sheet(subject).barcodes ?? []);
      const edit = chance(0.85) ? `barcode=BC${taken.length + 1}` : 'clear=barcode';
      return exactly(MANAGERS, `edit ${sku} ${edit}`, { kind: 'item', sku, create: false });
    },
    role() {
      const [user, role] = [pick(FLOATERS), pick(['none', 'viewer', 'clerk', 'clerk', 'manager'])];
      return exactly(WORKSPACE_ADMINS, `role @${user} ${role}`, { kind: 'role', user, role });
    },
    setting() {
      const [n, on] = [pick([5, 12, 600]), chance(0.5)];
      const [text, set] = pick<[string, object]>([
        [`large_qty ${n}`, { largeQty: n * UNIT }],
        [`large_variance ${n}`, { largeVariancePercent: n }],
        [`expiry_minutes ${n}`, { expiryMinutes: n }],
        [`second_person ${on ? 'on' : 'off'}`, { secondPerson: on }],
        [`brief_hour ${n % 24}`, { briefHour: n % 24 }],
        [`alert_channel ${pick(['#warehouse', '#warehouse', '#shared-with-supplier', 'off'])}`, {}],
      ]);
      return exactly(WORKSPACE_ADMINS, `settings ${text}`, { kind: 'settings', set });
    },
    sell: () =>
      create(
        'S',
        Array.from({ length: int(1, 3) }, () => line()),
      ),
    buy: () =>
      create(
        'P',
        Array.from({ length: int(1, 2) }, () => line(pick(['H1', 'H2', 'H4']))),
      ),
    amend() {
      const id = order(pick(['S', 'S', 'P']));
      const due = `2031-01-1${int(0, 9)}`;
      if (chance(0.3)) return exactly(CLERKS, `amend ${id} due=${due}`, { kind: 'order', order: id, set: { due } });
      const { sku, qty } = line(chance(0.7) ? itemOn(id) : item());
      return exactly(CLERKS, `amend ${id} ${sku} ${qty / UNIT}`, { order: id, sku, qty });
    },
    cancel(): Request {
      const id = order(pick(['S', 'P']));
      const among: Pattern[] = [
        { kind: 'drop', order: id },
        { kind: 'order', order: id, set: { closed: true } },
      ];
      return { by: CLERKS, text: `cancel ${id}`, meant: { among } };
    },
    ship: () => fulfil('ship', 'ship', order('S')),
    deliver: () => fulfil('receive', 'deliver', order('P')),
    return() {
      const [id, damaged] = [order('S'), int(0, 1)];
      const one = line(itemOn(id), 2);
      return exactly(CLERKS, `return ${id} ${typed(one)} damaged=${damaged}`, {
        kind: 'return',
        order: id,
        ...one,
        damaged: damaged * UNIT,
      });
    },
    undo: (): Request => ({ by: [...CLERKS, ...WORKSPACE_ADMINS], text: 'undo' }),
    importStock: () => importing([...new Set([pick(['H1', 'H2']), pick(NEW_ITEMS)])].map((sku) => line(sku, 25))),
    importOrders(): Request {
      const id = newOrder('S');
      const lines = [line('H1'), line('H2')];
      const rows = lines.map(({ sku, qty }) => `${id},Party${id},${sku},${qty / UNIT},5`);
      const among = [{ kind: 'order' as const, order: id }, ...lines.map(({ sku, qty }) => ({ order: id, sku, qty }))];
      return {
        by: MANAGERS,
        text: '',
        csv: ['Order,Customer,SKU,Quantity,Price', ...rows].join('\n'),
        meant: { among },
      };
    },
    longList() {
      const isIn = chance(0.5);
      const rounds = Array.from({ length: int(1, 2) }, (_, round) => (round + 1) * UNIT);
      return list(rounds.flatMap((qty) => many().map((sku): [boolean, Line] => [isIn, { sku, qty }])));
    },
    longOrder: () =>
      create(
        'S',
        many().map((sku) => line(sku, sku.startsWith('H') ? 9 : 2)),
      ),
    longImport: () =>
      importing(
        many()
          .filter((sku) => sku !== 'H4')
          .map((sku) => line(sku, 25)),
      ),
    lookUp(): Request {
      const sku = item();
      return { by: EVERYONE, text: pick([sku, `stock ${sku}`, `details ${sku}`]), looksUp: sku };
    },
    read: (): Request => ({
      by: EVERYONE,
      text: pick([
        ...[`order ${order('S')}`, `order ${order('P')}`, `pick ${order('S')}`, `history ${item()}`, 'location A1'],
        ...['orders', 'purchases', 'low', 'value', 'brief', 'audit', 'lot L1', 'settings', 'find part'],
        `export ${pick(['stock', 'ledger', 'orders'])} csv`,
      ]),
    }),
    sentence(): Request {
      const [sku, units] = [pick(['H1', 'H2', 'H4']), int(2, 9)];
      const [said, tool, kind] = pick([
        ['we got', 'add_inventory', 'receive'],
        ['I took', 'remove_inventory', 'issue'],
      ] as const);
      const calls: Request['calls'] = [[tool, { product_id: sku, qty: units }]];
      return {
        ...exactly(CLERKS, `${said} ${units} ${sku}`, { kind, sku, qty: units * UNIT }),
        calls,
        isSentence: true,
      };
    },
    question(): Request {
      const sku = item();
      const calls: Request['calls'] = [['get_inventory', { product_id: sku }]];
      return { by: EVERYONE, text: `how many ${sku} do we have`, calls, looksUp: sku, isSentence: true };
    },
  } satisfies Record<string, () => Request>;
}

/** "No, 12 not 5", after a sentence that asked for a movement. */
export function correctionOf({ by, calls = [], meant }: Request, units: number): Request | undefined {
  const [tool = '', args] = calls[0] ?? [];
  const [step] = meant && 'exactly' in meant ? meant.exactly : [];
  if (!step || !args) return undefined;
  return {
    by,
    text: `no, ${units} not ${Number(step.qty) / UNIT}`,
    isSentence: true,
    calls: [[tool, { ...args, qty: units }]],
    // If a list came in between, it is one of that list's lines that is corrected.
    meant: { including: { ...step, qty: units * UNIT } },
  };
}
