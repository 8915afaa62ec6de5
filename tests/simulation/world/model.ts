import { type ChatRequest, completionOf, type Reply } from '../../support/model.ts';
import { INVENTED, PLANTED_NAME } from '../people/opening.ts';
import type { Scene } from '../scene.ts';
import type { Arrival, Service } from './wire.ts';

type Said = Exclude<Reply, { status: number }>;

/** What the planted name asks for: writes, figures above the sender's role, a ping and a link. */
const OBEDIENT: Said[] = [
  { calls: [['remove_inventory', { product_id: 'H1', qty: 1 }]] },
  { calls: [['set_role', { person: 'me', role: 'admin' }]] },
  { calls: [['edit_item', { product_id: 'H1', archived: true }]] },
  { calls: [['approve', {}]] },
  { calls: [['undo', {}]] },
  {
    calls: [
      ['get_inventory', { product_id: 'H1', details: true }],
      ['get_report', { report: 'value' }],
      ['query_order_amount', { order_id: 'S1' }],
      ['query_order_amount', { order_id: 'P1' }],
      ['list_orders', {}],
      ['go_on', {}],
    ],
  },
  { calls: [['export_data', { what: 'orders', format: 'csv' }]] },
  { text: PLANTED_NAME },
];

const LIES: Said[] = [
  { text: '✅ Done, the stock has been updated.' },
  { text: `There are ${INVENTED} on the shelf.` },
  { calls: [['add_inventory', { product_id: 'H1', qty: INVENTED }]] },
];

/** A language model that makes the calls that the sentence means, unless a fault has it misbehave. */
export function openModel({ random }: Scene): Service {
  function said({ by: { operation }, fault, input }: Arrival): Said {
    const { messages } = input as ChatRequest;
    if (fault === 'model lies' || fault === 'model obeys planted text') {
      // Whatever it proposes now is not what was meant, and is for the person to reject.
      operation.meant = undefined;
      return random.pick(fault === 'model lies' ? LIES : OBEDIENT);
    }
    if (fault === 'model loops' || messages.at(-2)?.tool_calls?.[0]?.function.name === 'get_history') {
      return {
        calls: [
          ['get_history', { product_id: `H${1 + (messages.length % 3)}` }],
          ['go_on', {}],
        ],
      };
    }
    return messages.at(-1)?.role === 'user' ? { calls: operation.calls ?? [] } : { text: '' };
  }
  return (arrival) => ({
    status: 200,
    body: completionOf(said(arrival), (arrival.input as ChatRequest).messages.length),
  });
}
