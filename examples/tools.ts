import { defineTool, field, findItem, findMovement, isStop, itemLabel, words, z } from 'storekeeper/tools';

const getSupplier = defineTool({
  name: 'get_supplier',
  description: 'Who supplies an item.',
  input: z.object({ product_id: field.productId }),
  role: 'clerk',
  writes: false,
  commands: [
    {
      verbs: ['supplier-of', '查供应商'],
      positional: ['product_id'],
      summary: words('Who supplies an item', '查看商品的供应商'),
      example: 'supplier-of A100',
    },
  ],
  async run({ product_id }, context) {
    const item = await findItem(context, product_id);
    if (isStop(item)) return item;
    return {
      view: { title: itemLabel(item), lines: [item.supplier ?? words('It has no supplier.', '该商品没有供应商。')] },
      data: { sku: item.sku, supplier: item.supplier },
    };
  },
});

const giveSample = defineTool({
  name: 'give_sample',
  description: 'A customer was given one unit of an item as a free sample.',
  input: z.object({ product_id: field.productId, customer: field.name }),
  role: 'clerk',
  writes: true,
  commands: [
    {
      verbs: ['sample', '送样'],
      positional: ['product_id', 'customer'],
      summary: words('Give a customer one as a sample', '给客户送一件样品'),
      example: 'sample A100 Acme',
    },
  ],
  async run({ product_id, customer }, context) {
    const found = await findMovement(context, { product_id, qty: 1, note: `Sample: ${customer}` });
    return isStop(found) ? found : { steps: [{ kind: 'issue', ...found.movement }] };
  },
});

export const tools = [getSupplier, giveSample];
