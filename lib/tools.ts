// `storekeeper/tools`: what a team's own tool is written with. It goes into the worker, so it imports only from there.

export { z } from 'zod';
export * as field from '../functions/tools/fields.ts';
export { findDay, findItem, findOrder } from '../functions/tools/find.ts';
export { findLocation, findMovement } from '../functions/tools/places.ts';
export { defineTool, isStop, type Tool, type ToolContext, type ToolResult } from '../functions/tools/tool.ts';
export { available, type Item, itemLabel, onHand } from '../functions/warehouse/item.ts';
export { formatMoney } from '../functions/warehouse/money.ts';
export type { Order } from '../functions/warehouse/order.ts';
export { formatQty, toQty } from '../functions/warehouse/quantity.ts';
export type { Step } from '../functions/warehouse/steps.ts';
export type { View } from '../functions/warehouse/view.ts';
export { refuse, words } from '../functions/warehouse/words.ts';
