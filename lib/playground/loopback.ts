import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';

/** A `body` that is neither text nor bytes is sent as JSON. `drop` closes the connection without a word. */
export type Reply = { status: number; body: unknown; headers?: Record<string, string> } | 'drop';

export interface Loopback {
  url: string;
  port: number;
  stop(): Promise<void>;
}

/** Serves on 127.0.0.1 only. Port 0 picks a free one. */
export async function serve(answer: (request: IncomingMessage) => Promise<Reply>, port = 0): Promise<Loopback> {
  // With no idle timeout, a client never reuses a connection just as it closes.
  const server = createServer({ noDelay: true, keepAliveTimeout: 0 }, async (request, response) => {
    const reply = await answer(request).catch((error: unknown): Reply => {
      if (request.socket.destroyed) return 'drop';
      console.error(error);
      return { status: 500, body: { error: String(error) } };
    });
    if (reply === 'drop') return void response.destroy();
    const { status, body, headers } = reply;
    const isRaw = typeof body === 'string' || body instanceof Uint8Array;
    const bytes = isRaw ? body : JSON.stringify(body);
    response.writeHead(status, {
      'content-type': `${isRaw ? 'text/plain' : 'application/json'}; charset=utf-8`,
      'content-length': Buffer.byteLength(bytes),
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
      ...headers,
    });
    response.end(bytes);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const bound = (server.address() as AddressInfo).port;
  return {
    url: `http://127.0.0.1:${bound}`,
    port: bound,
    async stop() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
