import type { Item } from '../../warehouse/item.ts';
import { atLeast, type Role } from '../../warehouse/roles.ts';
import type { View } from '../../warehouse/view.ts';
import { type Words, words } from '../../warehouse/words.ts';
import type { ToolContext } from '../tool.ts';

type Tip = [needs: Role, text: Words];

function tipsFor({ person }: ToolContext, tips: readonly Tip[]): Words[] {
  return tips.filter(([needs]) => atLeast(person.role, needs)).map(([, text]) => text);
}

/** The examples name one of the team's own items, so that they work as they stand. */
export function thingsToTry(context: ToolContext, item: Item): View {
  const sku = item.sku.includes(' ') ? `"${item.sku}"` : item.sku;
  const tips: Tip[] = [
    ['viewer', words(`/stock ${sku} shows how much there is, and where`, `/stock 库存 ${sku} 查数量和库位`)],
    ['viewer', words(`/stock trend ${sku} draws its last 30 days`, `/stock 趋势 ${sku} 看最近 30 天走势`)],
    ['clerk', words(`/stock in ${sku} 5 receives five, once you approve`, `/stock 入库 ${sku} 5 批准后入库 5 个`)],
    ['clerk', words('/stock orders lists what is still to ship', '/stock 订单列表 看还有哪些要发')],
    ['manager', words('/stock value shows what the stock is worth', '/stock 库存金额 看库存值多少钱')],
    ['admin', words('/stock role @name clerk lets someone move stock', '/stock 角色 @某人 clerk 允许其出入库')],
    ['viewer', words('/stock help lists everything that you can do', '/stock 帮助 列出你能用的全部命令')],
  ];
  return { title: words('Things to try', '试一试'), lines: tipsFor(context, tips).map((tip) => ['• ', tip]) };
}

const SETUP: Tip[] = [
  [
    'admin',
    words(
      'Set the time zone and the currency: /stock set timezone Europe/London, then /stock set currency GBP',
      '设置时区和币种：/stock 设置 timezone Asia/Shanghai，然后 /stock 设置 currency CNY',
    ),
  ],
  [
    'manager',
    words(
      'Send me your stock spreadsheet (CSV or XLSX) in the Messages tab. You see what it would import before you approve it.',
      '在“消息”标签页把库存表格（CSV 或 XLSX）发给我。批准前会先显示将导入的内容。',
    ),
  ],
  [
    'manager',
    words(
      'With no spreadsheet, add items one by one: /stock new A100 Industrial sensor',
      '没有表格也可以逐个添加：/stock 新建商品 A100 工业传感器',
    ),
  ],
  [
    'admin',
    words(
      'Give people their roles: /stock role @name clerk, or manager. Until then, members can only look.',
      '分配角色：/stock 角色 @某人 clerk（仓管员）或 manager（经理）。在此之前，成员只能查看。',
    ),
  ],
];

/** Home, while the catalogue is empty. */
export function firstSteps(context: ToolContext): View {
  const steps = tipsFor(context, SETUP).map((step, index) => [`${index + 1}. `, step]);
  const wait = words(
    'There are no items yet. A manager or an admin can send me a spreadsheet of them.',
    '还没有商品。经理或管理员可以把商品表格发给我。',
  );
  return { title: words('Set up your warehouse', '开始建仓'), lines: steps.length > 0 ? steps : [wait] };
}
