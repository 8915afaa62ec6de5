import type { Step } from '../../../functions/warehouse/steps.ts';
import {
  type Books,
  balancesOf,
  demandFor,
  type Edit,
  figure,
  onHand,
  openOf,
  placeField,
  Violation,
} from './books.ts';

// What each kind of step does to the model. Only the step's type comes from the bot.

/** The fields that the model follows. A moving-average cost is not among them. */
export const FOLLOWED = {
  item: ['name', 'price', 'reorderLevel', 'archived', 'barcodes', 'aliases', 'lots', 'fractional'],
  order: ['party', 'owner', 'due', 'closed'],
  settings: ['largeQty', 'largeVariancePercent', 'secondPerson', 'alertChannel', 'briefHour', 'expiryMinutes'],
};

interface Place {
  location?: string;
  lot?: string;
}

/** Takes the item's next ledger entries, which must add up to `delta` at that place. It picks the shelves left open. */
export type Post = (sku: string, delta: number, place: Place) => (Required<Place> & { delta: number })[];

export function subjectsOf(step: Step): string[] {
  return [
    'sku' in step && `item ${step.sku}`,
    'order' in step && step.order && `order ${step.order}`,
    step.kind === 'role' && `role ${step.user}`,
    step.kind === 'settings' && 'settings',
    step.kind === 'item' && step.set.barcodes && 'barcodes',
  ].filter((subject) => typeof subject === 'string');
}

export function editsOf(step: Step, books: Books, requester: string, post: Post): Edit[] {
  if (step.kind === 'location') {
    return [{ subject: 'locations', field: step.location, from: books.sheet('locations')[step.location], to: 1 }];
  }
  if (step.kind === 'role')
    return [{ subject: `role ${step.user}`, field: 'role', from: step.expect?.role, to: step.role }];
  if (step.kind === 'settings') return replaced('settings', FOLLOWED.settings, step.set, step.expect);
  if (step.kind === 'item') {
    const set = step.create ? { exists: true, name: step.sku, ...step.set } : step.set;
    return replaced(`item ${step.sku}`, ['exists', ...FOLLOWED.item], set, step.expect);
  }
  if (step.kind === 'order') {
    const set = step.create ? { kind: step.create, owner: requester, ...step.set } : step.set;
    return replaced(`order ${step.order}`, ['kind', ...FOLLOWED.order], set, step.expect);
  }

  const { sku } = step;
  const order = books.sheet('order' in step ? `order ${step.order}` : '');
  const line = (field: string, add: number): Edit => ({
    subject: `order ${'order' in step && step.order}`,
    field: `${field} ${sku}`,
    add,
  });
  const stock = (delta: number, place: Place): Edit[] =>
    post(sku, delta, place).map((leg) => ({ subject: `item ${sku}`, field: placeField(leg), add: leg.delta }));
  switch (step.kind) {
    case 'receive':
      return stock(step.qty, step);
    case 'issue':
    case 'write_off':
      return stock(-step.qty, step);
    case 'count':
      return stock(step.qty - (step.seen?.qty ?? 0), step);
    case 'move':
      return post(sku, -step.qty, step).flatMap((leg) => [
        { subject: `item ${sku}`, field: placeField(leg), add: leg.delta },
        ...stock(-leg.delta, { location: step.to, lot: leg.lot }),
      ]);
    case 'add_line':
      return [line('qty', step.qty), line('done', step.past ?? 0)];
    case 'amend': {
      const wanted = figure(order, `qty ${sku}`) - figure(order, `dropped ${sku}`);
      return [line('qty', (step.qty ?? wanted) - wanted), line('done', step.past ? openOf(order, sku) : 0)];
    }
    case 'drop':
      return [line('dropped', openOf(order, sku))];
    case 'ship':
      return [line('done', step.qty), ...stock(-step.qty, step)];
    case 'deliver': {
      const excess = step.over ? Math.max(step.qty - openOf(order, sku), 0) : 0;
      return [line('qty', excess), line('done', step.qty), ...stock(step.qty, step)];
    }
    case 'return':
      return [line('returned', step.qty), ...stock(step.qty - step.damaged, step)];
    default:
      throw new Violation('an unapproved write', `A ${step.kind} step outside an undo`);
  }
}

function replaced(subject: string, fields: string[], set: object, expect: object = {}): Edit[] {
  return Object.entries(set)
    .filter(([field, to]) => fields.includes(field) && to !== undefined)
    .map(([field, to]) => ({ subject, field, from: (expect as Record<string, unknown>)[field], to }));
}

/** What must hold after every step. */
export function checkBounds(step: Step, books: Books): void {
  if (!('sku' in step)) return;
  const { sku } = step;
  const item = books.sheet(`item ${sku}`);
  const order = books.sheet('order' in step ? `order ${step.order}` : '');
  const [done, returned] = [figure(order, `done ${sku}`), figure(order, `returned ${sku}`)];
  if (!item.exists) throw new Violation('a change to an item that does not exist', step);
  if (balancesOf(item).some(({ qty }) => qty < 0)) throw new Violation('negative stock', { step, item });
  if (openOf(order, sku) < 0 || returned < 0 || returned > done || (order.closed && openOf(order, sku) > 0)) {
    throw new Violation('an order line out of its bounds', { step, order });
  }
  if (item.archived && onHand(item) + demandFor(books, sku, 'sales') + demandFor(books, sku, 'purchase') > 0) {
    throw new Violation('an archived item in use', { step, item });
  }
  if (step.kind !== 'item' || !step.set.barcodes) return;
  const barcodes = books.subjects('item ').flatMap((subject) => books.sheet(subject).barcodes ?? []);
  if (new Set(barcodes).size < barcodes.length) throw new Violation('a barcode on two items', step);
}
