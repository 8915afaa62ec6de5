import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { startPlayground } from '../../lib/playground/server.ts';

const dataDir = mkdtempSync(join(tmpdir(), 'storekeeper-'));

/** `npm start`, without npm between us and the signals. The AWS setting would break any client that read it. */
async function launch() {
  const args = ['--import', 'tsx', 'bin/storekeeper.ts', '--port', '0', '--data', dataDir];
  const env = { PATH: process.env.PATH, AWS_USE_FIPS_ENDPOINT: 'true', AWS_EC2_METADATA_DISABLED: 'true' };
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const [printed] = await once(child.stdout, 'data');
  return { child, port: Number(/http:\/\/127\.0\.0\.1:(\d+)/.exec(printed)[1]) };
}

let running = await launch();
afterAll(() => {
  running.child.kill('SIGKILL');
  rmSync(dataDir, { recursive: true });
});

async function call(path, body?, headers = {}) {
  const method = body === undefined ? 'GET' : 'POST';
  const sent = request({ host: '127.0.0.1', port: running.port, path, method, headers });
  const [response] = await once(sent.end(typeof body === 'object' ? JSON.stringify(body) : body), 'response');
  return { status: response.statusCode, body: await text(response) };
}

const user = 'UCLERK';
const first = async (path, body) => JSON.parse((await call(path, { user, ...body })).body).messages[0];

test.each([
  ['/api/say', '{', 400, /not JSON/],
  ['/api/say', 'null', 400, /expected object/],
  ['/api/say', { text: 'A100' }, 400, /user/],
  ['/api/say', { user, text: ' ' }, 400, /text or a file/],
  ['/api/say', { user, text: 'A100', chanel: 'CSHARED' }, 400, /chanel/],
  ['/api/say', { user: 'UNOBODY', text: 'A100' }, 400, /no user UNOBODY/],
  ['/api/say', { user, text: 'A100', channel: 'CNOWHERE' }, 400, /no channel CNOWHERE/],
  ['/api/say', { user, text: 'x'.repeat(40_001) }, 400, /40000 characters/],
  ['/api/say', { user, file: { name: 'a.csv', base64: 'sku,qty' } }, 400, /base64/],
  ['/api/click', { user, ts: '1.000001', action: 'approve' }, 404, /no message/],
  ['/api/say', undefined, 405, /POST/],
  ['/main.ts', undefined, 404, /Nothing is here/],
  ['/../server.ts', undefined, 404, /Nothing is here/],
])('bad request %# to %s is told why', async (path, body, status, reason) => {
  expect(await call(path, body)).toEqual({ status, body: expect.stringMatching(reason) });
});

test('other origins and host names are refused', async () => {
  const { port } = running;
  const statusWith = async (headers) => (await call('/api/say', { user, text: 'A100' }, headers)).status;
  expect(await statusWith({ origin: `http://127.0.0.1:${port}` })).toBe(200);
  expect(await statusWith({ host: `localhost:${port}`, origin: `http://localhost:${port}` })).toBe(200);
  for (const origin of ['https://example.com', 'http://127.0.0.1:1', 'null']) {
    expect(await statusWith({ origin })).toBe(403);
  }
  expect(await statusWith({ host: `example.com:${port}` })).toBe(403);
  expect((await call('/api/state', undefined, { host: `example.com:${port}` })).status).toBe(403);
});

test('a second playground is told that the port or the folder is taken', async () => {
  await expect(startPlayground({ port: running.port, env: {} })).rejects.toThrow(/is in use. Choose .* --port/);
  await expect(startPlayground({ port: 0, dataDir, env: {} })).rejects.toThrow(/in use by another playground/);
});

test('stock and waiting proposals outlast a kill, and SIGTERM is a clean stop', async () => {
  const received = await first('/api/say', { text: '/stock in A100 5' });
  await first('/api/click', { ts: received.ts, action: 'approve' });
  const waiting = await first('/api/say', { text: 'out A100 3', channel: 'CWAREHOUSE' });
  running.child.kill('SIGKILL');
  await once(running.child, 'exit');

  running = await launch();
  expect((await first('/api/say', { text: 'A100' })).text).toContain('On hand 25');
  expect(await first('/api/click', { ts: waiting.ts, action: 'approve' })).toMatchObject({ ts: waiting.ts });
  expect((await first('/api/say', { text: 'A100' })).text).toContain('On hand 22');
  running.child.kill('SIGTERM');
  expect(await once(running.child, 'exit')).toEqual([0, null]);
});
