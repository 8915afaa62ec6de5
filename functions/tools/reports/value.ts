import * as z from 'zod';
import { allItems } from '../../store/items.ts';
import { pageOfArray } from '../../store/paging.ts';
import { type Item, itemLabel, onHand } from '../../warehouse/item.ts';
import { addUp, type Decimal, formatDecimal, formatMoney, lineAmount } from '../../warehouse/money.ts';
import { formatQty, type Qty } from '../../warehouse/quantity.ts';
import type { View } from '../../warehouse/view.ts';
import { words } from '../../warehouse/words.ts';
import * as field from '../fields.ts';
import { LABELS } from '../labels.ts';
import { grid, paging } from '../pages.ts';
import { defineTool } from '../tool.ts';

interface Holding {
  label: string;
  qty: Qty;
  cost?: Decimal;
  atCost?: Decimal;
  atPrice?: Decimal;
  /** Only for sorting. */
  size: number;
}

export const reportValue = defineTool({
  name: 'report_value',
  description: 'What the stock is worth.',
  input: z.object({ at: field.at }),
  hidden: true,
  role: 'manager',
  writes: false,
  commands: [
    {
      verbs: ['value', 'stock value', '库存金额', '庫存金額', '货值', '貨值'],
      positional: [],
      summary: words('What the stock is worth', '库存值多少钱'),
      example: 'value',
    },
  ],
  async run({ at }, { table, settings: { currency } }) {
    const holdings: Holding[] = [];
    for await (const { doc } of allItems(table)) if (onHand(doc) > 0) holdings.push(holdingOf(doc, currency));
    const [costs, prices] = [holdings.flatMap((one) => one.atCost ?? []), holdings.flatMap((one) => one.atPrice ?? [])];
    const [noCost, noPrice] = [holdings.length - costs.length, holdings.length - prices.length];
    const [atCost, atPrice] = [formatMoney(addUp(costs), currency), formatMoney(addUp(prices), currency)];
    holdings.sort((a, b) => b.size - a.size);
    const page = pageOfArray(holdings, at);
    const more = paging(page, { tool: 'report_value', args: {} });
    const money = (amount?: Decimal): string | undefined => amount && formatDecimal(amount, currency);
    const [costLabel, priceLabel] = [words('At cost', '按成本'), words('At list price', '按售价')];
    const view: View = {
      title: LABELS.stockValue,
      facts: [
        [costLabel, atCost],
        [priceLabel, atPrice],
        [words('Items in stock', '有库存的商品'), String(holdings.length)],
      ],
      table: grid(
        [LABELS.item, LABELS.onHand, LABELS.cost, costLabel, priceLabel],
        page.docs.map((one) => [one.label, formatQty(one.qty), ...[one.cost, one.atCost, one.atPrice].map(money)]),
      ),
      notes: [
        ...(noCost > 0 ? [words(`Left out for having no cost: ${noCost}.`, `${noCost} 种商品没有成本，未计入。`)] : []),
        ...(noPrice > 0
          ? [
              words(
                `Left out of list price for having none: ${noPrice}.`,
                `${noPrice} 种商品没有售价，未计入售价合计。`,
              ),
            ]
          : []),
        ...more.notes,
      ],
      buttons: more.buttons,
      private: true,
    };
    return { view, data: { at_cost: atCost, at_list_price: atPrice, items: holdings.length, without_cost: noCost } };
  },
});

function holdingOf(item: Item, currency: string): Holding {
  const qty = onHand(item);
  const [atCost, atPrice] = [item.cost, item.price].map((each) => each && lineAmount(qty, each, currency));
  return { label: itemLabel(item), qty, cost: item.cost, atCost, atPrice, size: Number(atCost ?? atPrice ?? 0) };
}
