import type { Question } from '../tools/tool.ts';
import { type Words, words } from '../warehouse/words.ts';

const QUESTIONS = new Map<string, Words>([
  ['qty', words('How many exactly?', '具体数量是多少？')],
  ['product_id', words('Which item do you mean?', '你指的是哪个商品？')],
  ['order_id', words('Which order do you mean?', '你指的是哪个订单？')],
  ['to', words('To which location?', '移到哪个库位？')],
  ['location', words('Which location do you mean?', '你指的是哪个库位？')],
]);

export const WHAT_TO_DO = words('What would you like me to do with it?', '你想让我做什么操作？');

export function ask(field: string, options: Question['options'] = []): Question {
  const question = QUESTIONS.get(field) ?? words(`What should "${field}" be?`, `“${field}”应该是什么？`);
  return { question, field, options };
}

/** If the model was right after all, one click goes on. */
export function askIfHappened(qty: number): Question {
  return {
    question: words(
      'It sounds as if this has not happened yet, so I have not recorded it.',
      '听起来这件事还没有发生，所以我没有登记。',
    ),
    field: 'qty',
    options: [{ label: words('Record it now', '现在就登记'), value: String(qty) }],
  };
}

export function askWhichWay(isIn: boolean, qty: number): Question {
  return {
    question: words('Did the goods come in or go out?', '是入库还是出库？'),
    field: 'qty',
    options: [{ label: isIn ? words('They came in', '入库') : words('They went out', '出库'), value: String(qty) }],
  };
}

export function askIfApart(order: string, qty: number): Question {
  return {
    question: words(
      `Is this about order ${order}? If so, what should happen to it?`,
      `这和订单 ${order} 有关吗？如果是，要对订单做什么？`,
    ),
    field: 'qty',
    options: [{ label: words('No, only change the stock', '无关，只改库存'), value: String(qty) }],
  };
}
