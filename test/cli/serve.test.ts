import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { readSite } from '../../src/cli/site-files.ts';
import { createSiteServer } from '../../src/cli/site-server.ts';
import { folderOf, writeFiles } from '../support/folders.js';

const DIGITS = '0123456789';
const SITE = {
  'index.html': 'home',
  '404.html': 'no such page',
  'glossary/index.html': 'glossary',
  '_astro/a b.js': DIGITS,
  'digits.txt': DIGITS,
  'empty.txt': '',
  '.hidden': 'private',
};

async function serve(base = '/', more = {}) {
  const folder = join(folderOf({ 'outside.txt': 'private' }), 'site');
  writeFiles(folder, { ...SITE, ...more });
  writeFileSync(join(folder, 'digits.txt.gz'), gzipSync(DIGITS));
  const server = createSiteServer(readSite(folder), base).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address();

  const open = async (path, headers = {}, method = 'GET') =>
    (await once(request({ host: '127.0.0.1', port, path, headers, method }).end(), 'response'))[0];
  async function ask(path, headers?, method?) {
    const reply = await open(path, headers, method);
    const bytes = await buffer(reply);
    return { status: reply.statusCode, ...reply.headers, bytes, body: String(bytes) };
  }
  const sendRaw = (bytes) => text(connect(port, '127.0.0.1').end(bytes));
  return { folder, open, ask, sendRaw };
}

test.each([
  ['bytes=2-4', 206, '234', 'bytes 2-4/10'],
  ['bytes=0-0', 206, '0', 'bytes 0-0/10'],
  ['bytes=7-', 206, '789', 'bytes 7-9/10'],
  ['bytes=-3', 206, '789', 'bytes 7-9/10'],
  ['bytes=-30', 206, DIGITS, 'bytes 0-9/10'],
  [`bytes=8-${'9'.repeat(400)}`, 206, '89', 'bytes 8-9/10'],
  ['bytes=10-5', 416, '', 'bytes */10'],
  ['bytes=6-5', 416, '', 'bytes */10'],
  ['bytes=10-', 416, '', 'bytes */10'],
  ['bytes=-0', 416, '', 'bytes */10'],
  ['bytes=0-1,4-5', 200, DIGITS, undefined],
  ['bytes=a-b', 200, DIGITS, undefined],
  ['bytes=-', 200, DIGITS, undefined],
  ['lines=1-2', 200, DIGITS, undefined],
])('Range: %s gets %i', async (range, status, body, contentRange) => {
  const reply = await (await serve()).ask('/digits.txt', { range, 'accept-encoding': 'gzip' });
  expect([reply.status, reply.body, reply['content-range']]).toEqual([status, body, contentRange]);
});

test.each([
  [
    '/',
    { status: 200, body: 'home', 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-cache' },
  ],
  ['/_astro/a%20b.js?v=1', { status: 200, 'cache-control': 'max-age=31536000, immutable' }],
  ['/empty.txt', { status: 200, 'content-length': '0' }],
  ['/glossary?q=%22', { status: 302, location: '/glossary/?q=%22' }],
  ['http://127.0.0.1/glossary/', { status: 200, body: 'glossary' }],
  ...['/%zz', '/%', '/%E0%A4', '*'].map((path) => [path, { status: 400 }]),
  ...[
    '/absent/',
    '//',
    '//glossary',
    '/%00',
    '/.hidden',
    '/../outside.txt',
    '/..%2Foutside.txt',
    '/constructor',
    '/digits.txt/',
  ].map((path) => [path, { status: 404, body: 'no such page' }]),
])('GET %s', async (path, expected) => {
  expect(await (await serve()).ask(path)).toMatchObject(expected);
});

test('under a sub-path, other addresses lead to it', async () => {
  const { ask } = await serve('/lab/');
  expect(await ask('/lab')).toMatchObject({ status: 302, location: '/lab/' });
  expect(await ask('/lab/glossary')).toMatchObject({ status: 302, location: '/lab/glossary/' });
  expect(await ask('/lab/_astro/a%20b.js')).toMatchObject({ status: 200, body: DIGITS });
});

test('only GET and HEAD are allowed, and what is not HTTP gets 400', async () => {
  const { ask, sendRaw } = await serve();
  for (const method of ['POST', 'PUT', 'DELETE', 'OPTIONS', 'TRACE']) {
    expect(await ask('/', {}, method)).toMatchObject({ status: 405, allow: 'GET, HEAD' });
  }
  expect(await sendRaw('CONNECT 127.0.0.1:0 HTTP/1.1\r\nHost: site\r\n\r\n')).toMatch(/^HTTP\/1.1 405/);
  expect(await sendRaw('hello\r\n\r\n')).toMatch(/^HTTP\/1.1 400/);
  expect(await ask('/', {}, 'HEAD')).toMatchObject({ status: 200, 'content-length': '4', body: '' });
});

test('a file is compressed only for a client that takes it, and not sent to one that has it', async () => {
  const { ask } = await serve();
  const packed = await ask('/digits.txt', { 'accept-encoding': 'br, gzip;q=0.5' });
  expect([packed['content-encoding'], String(gunzipSync(packed.bytes))]).toEqual(['gzip', DIGITS]);
  const { etag, body } = await ask('/digits.txt', { 'accept-encoding': 'gzip;q=0' });
  expect(body).toBe(DIGITS);
  expect((await ask('/digits.txt', { 'if-none-match': `"old", W/${etag}` })).status).toBe(304);
  expect((await ask('/digits.txt', { 'if-none-match': packed.etag })).status).toBe(200);
  expect((await ask('/digits.txt', { range: 'bytes=1-2', 'if-range': etag })).body).toBe('12');
  expect((await ask('/digits.txt', { range: 'bytes=1-2', 'if-range': '"old"' })).body).toBe(DIGITS);
});

test('any address with any range gets a whole answer', async () => {
  const { ask } = await serve();
  const path = fc.oneof(fc.constantFrom('/digits.txt', '/empty.txt'), fc.stringMatching(/^\/[!-~]{0,20}$/));
  await fc.assert(
    fc.asyncProperty(path, fc.stringMatching(/^bytes=[-\d,]{0,6}$/), async (address, range) => {
      const reply = await ask(address, { range });
      expect([200, 206, 400, 404, 416]).toContain(reply.status);
      expect(reply.bytes.length).toBe(Number(reply['content-length']));
    }),
  );
});

test('downloads that are dropped or stalled hold up nobody', async () => {
  const large = randomBytes(4e6).toString('hex');
  const { open, ask } = await serve('/', { 'large.txt': large });
  (await open('/large.txt')).on('error', () => {});
  for (let i = 0; i < 20; i++) (await open('/large.txt')).destroy();
  expect((await ask('/large.txt')).body === large).toBe(true);
});

test('the whole site is served while its files are deleted and replaced', async () => {
  const { folder, ask } = await serve();
  const pages = () =>
    Promise.all(['/', '/glossary/', '/_astro/a%20b.js'].map(async (path) => (await ask(path)).body));
  rmSync(folder, { recursive: true });
  expect(await pages()).toEqual(['home', 'glossary', DIGITS]);
  expect(() => readSite(folder)).toThrow('is missing');
  writeFiles(folder, { 'index.html': 'a longer home page' });
  expect(await pages()).toEqual(['home', 'glossary', DIGITS]);
});
