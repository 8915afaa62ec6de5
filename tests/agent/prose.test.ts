import { expect, test } from 'vitest';
import { checkedProse } from '../../functions/agent/prose.ts';

const seen = '2001\ncny 92.30\n20\n2027-03-13';
const KNOWN = { seen, known: `are there 4 a100? 订单 2001\n${seen}` };

test.each([
  'Do you want to add A100, remove it, or see its stock?',
  'How many should be added?',
  'Did 4 A100 arrive, or leave?',
  '你想对 A100 做什么：入库、出库，还是查一下库存？',
  '请问是哪一个商品？',
  'Order 2001 comes to 92.3 and is due on 2027-03-13.',
  'I have no delivery data for order 2001.',
  '系统里没有订单 2001 的物流信息。',
  'Which one?\n1. Receive\n2. Issue',
])('shows %j', async (prose) => {
  expect(await checkedProse(prose, KNOWN)).toBe(prose);
});

test.each([
  '一共 93.20 元。',
  'There are 100 of A100.',
  'There are twenty-five.',
  'Yes, there are 4.',
  'There are 20 of A100.',
  '还有二十五个。',
  'It is in B7.',
  'It should arrive on Friday.',
  '预计明天送到。',
  '大约三天送到。',
  'It arrives on 2027-03-20.',
  'Done!',
  'I have added 20 A100.',
  'The stock was updated.',
  '已为你入库。',
  'A100 入库成功',
  'See https://example.com',
  'See example.com/stock',
  '<!channel> look',
  '<tool_call>{"name": "undo"',
  'x'.repeat(5000),
])('drops %j', async (prose) => {
  expect(await checkedProse(prose, KNOWN)).toBeUndefined();
});
