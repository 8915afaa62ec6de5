import { getItems } from '../../store/records.ts';
import type { Order } from '../../warehouse/order.ts';
import { words } from '../../warehouse/words.ts';
import { whichItem } from '../find.ts';
import type { Question, ToolContext } from '../tool.ts';

const MAX_CHOICES = 10;

/** "Only 80 of 100 came" names no item, which is clear when only one of the order's items can be meant. */
export async function impliedItem(
  context: ToolContext,
  order: Order,
  skus: readonly string[],
): Promise<{ sku: string } | Question> {
  const [only] = skus;
  if (only !== undefined && skus.length === 1) return { sku: only };
  const items = await getItems(context.records, skus.slice(0, MAX_CHOICES));
  return whichItem(words(`Which item of order ${order.id}?`, `是订单 ${order.id} 的哪个商品？`), [...items.values()]);
}
