import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { BUILT_IN_TOOLS } from '../../functions/tools/all.ts';
import { readArguments, readNumber } from '../../functions/tools/arguments.ts';
import { parseCommand } from '../../functions/tools/command.ts';
import { formatQty, toQty } from '../../functions/warehouse/quantity.ts';

const seeded = { seed: 7, numRuns: 300 };
const argsOf = (text) => parseCommand(text, BUILT_IN_TOOLS)?.calls.map(({ args }) => args);
const toolNamed = (name) => BUILT_IN_TOOLS.find((tool) => tool.name === name);

describe('commands', () => {
  it.each([
    ['IN a100 5', [{ product_id: 'a100', qty: 5 }]],
    ['入库A100 １２', [{ product_id: 'A100', qty: 12 }]],
    ['in A100 1,200', [{ product_id: 'A100', qty: 1200 }]],
    ['in M8x20 50', [{ product_id: 'M8x20', qty: 50 }]],
    ['in syrup 500ml 6', [{ product_id: 'syrup 500ml', qty: 6 }]],
    ['in 123 5', [{ product_id: '123', qty: 5 }]],
    ['in "size 9 boots" 2', [{ product_id: 'size 9 boots', qty: 2 }]],
    ['in gloves 5 cases + 3 A3', [{ product_id: 'gloves', qty: 5, unit: 'cases', loose: 3, location: 'A3' }]],
    ['入库 手套5箱零3盒', [{ product_id: '手套', qty: 5, unit: '箱', loose: 3, loose_unit: '盒' }]],
    [
      '入库 胶带20 纸箱5个',
      [
        { product_id: '胶带', qty: 20 },
        { product_id: '纸箱', qty: 5, unit: '个' },
      ],
    ],
    ['add 5 cases of gloves to A3', [{ product_id: 'gloves', qty: 5, unit: 'cases', location: 'A3' }]],
    [
      'in: 20 tape, 200 box s',
      [
        { product_id: 'tape', qty: 20 },
        { product_id: 'box s', qty: 200 },
      ],
    ],
    ['out A100 2 note=wet, torn', [{ product_id: 'A100', qty: 2, note: 'wet, torn' }]],
    ['mv 30 tape A1 -> B2', [{ product_id: 'tape', qty: 30, from: 'A1', to: 'B2' }]],
    ['move A100 5 B2', [{ product_id: 'A100', qty: 5, to: 'B2' }]],
    ['move A100 5 to B2', [{ product_id: 'A100', qty: 5, to: 'B2' }]],
    ['move A100 5 from A1 to B2', [{ product_id: 'A100', qty: 5, from: 'A1', to: 'B2' }]],
    ['move A100 5 to B2 from A1', [{ product_id: 'A100', qty: 5, from: 'A1', to: 'B2' }]],
    ['move A100 5 from A1', [{ product_id: 'A100', qty: 5, from: 'A1' }]],
    ['move A100 5 A1 -> B2', [{ product_id: 'A100', qty: 5, from: 'A1', to: 'B2' }]],
    ['mv 2 boxes M8-20 to B2', [{ product_id: 'M8-20', qty: 2, unit: 'boxes', to: 'B2' }]],
    ['in RESIN 5 kg + 300 g', [{ product_id: 'RESIN', qty: 5, unit: 'kg', loose: 300, loose_unit: 'g' }]],
    ['in 5 cases GLV + 3', [{ product_id: 'GLV', qty: 5, unit: 'cases', loose: 3 }]],
    ['in 5 A100 B2 please', [{ product_id: 'A100', qty: 5, location: 'B2' }]],
    ['out 12 m8 bolts line 2', [{ '?': '12 m8 bolts line 2' }]],
    ['count A100 +2', [{ product_id: 'A100', '?': '+2' }]],
    ['in G 10 lot=24 C1, expiry=fri', [{ product_id: 'G', qty: 10, lot: '24', location: 'C1', expiry: 'fri' }]],
    ['sell Acme Corp 4 A100 110', [{ kind: 'sales', party: 'Acme Corp', product_id: 'A100', qty: 4, price: 110 }]],
    ['amend 1042 TAPE @ 6', [{ order_id: '1042', product_id: 'TAPE', price: 6 }]],
    ['receive PO 88 80', [{ kind: 'purchase', order_id: 'PO 88', qty: 80 }]],
    ['inventory', undefined],
  ])('%s', (text, expected) => {
    expect(argsOf(text)).toEqual(expected);
  });

  it('reads every example of every tool as a valid call of that tool', () => {
    for (const tool of BUILT_IN_TOOLS) {
      for (const { example, verbs } of tool.commands) {
        const { calls } =
          parseCommand(example, BUILT_IN_TOOLS) ?? parseCommand(`${verbs[0]} ${example}`, BUILT_IN_TOOLS);
        for (const call of calls)
          expect([example, call.tool, readArguments(tool, call.args)]).toEqual([
            example,
            tool.name,
            { input: expect.anything() },
          ]);
      }
    }
  });

  it('reads back any list of codes and quantities, whatever separates its lines', () => {
    const line = fc.record({
      product_id: fc.stringMatching(/^[A-Z]{1,3}-?\d{1,5}$/),
      qty: fc.integer({ min: 1, max: 9e9 }),
    });
    fc.assert(
      fc.property(fc.array(line, { minLength: 1 }), fc.constantFrom(', ', '\n', '；', '\n- '), (lines, separator) => {
        const text = `out ${lines.map(({ product_id, qty }) => `${product_id} ${formatQty(qty)}`).join(separator)}`;
        expect(argsOf(text).map(({ product_id, qty }) => ({ product_id, qty: toQty(qty) }))).toEqual(lines);
      }),
      seeded,
    );
  });

  it('never throws, and never passes a quantity that was not typed', () => {
    const word = fc.oneof(
      fc.string({ unit: 'grapheme', maxLength: 6 }),
      fc.constantFrom('5', '0.5', '"', '=', ',', '+', 'box', '->', '__proto__=1', 'qty='),
    );
    const verbs = BUILT_IN_TOOLS.flatMap(({ commands }) => commands.flatMap(({ verbs }) => verbs));
    fc.assert(
      fc.property(fc.constantFrom(...verbs), fc.array(word), (verb, words) => {
        const text = [verb, ...words].join(' ');
        for (const { tool, args } of parseCommand(text, BUILT_IN_TOOLS).calls) {
          const qty = readArguments(toolNamed(tool), args).input?.qty;
          expect(qty === undefined || text.normalize('NFKC').includes(String(qty).replace(/^0\./, '.'))).toBe(true);
        }
      }),
      seeded,
    );
  });
});

describe('arguments', () => {
  it.each([0, -1, true, 1e8, Number.NaN, '1,5', '1e3', '0x10', 'a few', [5], null])(
    'refuses a quantity of %j',
    (qty) => {
      expect(readArguments(toolNamed('add_inventory'), { product_id: 'A100', qty })).toMatchObject({
        refused: 'invalid',
      });
    },
  );

  it.each(['{"product_id":"A","qty":1,"user":"UADMIN"}', '{"product_id":"A","qty":1,"__proto__":{}}', '[]', 'null'])(
    'refuses %s',
    (json) => {
      expect(readArguments(toolNamed('add_inventory'), JSON.parse(json))).toMatchObject({ refused: 'invalid' });
    },
  );

  it('forgives slips that have one meaning', () => {
    expect(readArguments(toolNamed('add_inventory'), { product_id: 123, qty: '5', lot: null })).toEqual({
      input: { product_id: '123', qty: 5 },
    });
  });

  it('reads every quantity as it is shown, and sums it exactly', () => {
    fc.assert(
      fc.property(fc.integer({ min: 0, max: 1e10 }), (qty) => toQty(readNumber(formatQty(qty))) === qty),
      seeded,
    );
  });
});
