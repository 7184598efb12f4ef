import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import sirv from 'sirv';
import { InputError, quote } from '#text/input-error.ts';

const BASE = import.meta.env.BASE_URL;

function createCourseServer() {
  const site = fileURLToPath(new URL('../site', import.meta.url));
  const notFound = readFileSync(`${site}/404.html`);
  const serveFile = sirv(site, {
    etag: true,
    gzip: true,
    setHeaders: (response, path) =>
      response.setHeader(
        'Cache-Control',
        path.startsWith('/_astro/') ? 'max-age=31536000, immutable' : 'no-cache',
      ),
  });
  return createServer((request, response) => {
    if (!request.url?.startsWith(BASE)) return void response.writeHead(302, { Location: BASE }).end();
    request.url = request.url.slice(BASE.length - 1);
    serveFile(
      request,
      response,
      () => void response.writeHead(404, { 'Content-Type': 'text/html' }).end(notFound),
    );
  });
}

export async function serveCommand(args: string[]): Promise<void> {
  const { port, host } = parseArgs({
    args,
    options: { port: { type: 'string', default: '4321' }, host: { type: 'string', default: '127.0.0.1' } },
  }).values;
  if (!/^\d+$/.test(port) || Number(port) > 65535) {
    throw new InputError(`--port must be a whole number from 0 to 65535, not ${quote(port)}`);
  }
  // Node takes an empty host to mean every interface.
  if (host === '') throw new InputError('--host is empty: name an address, or leave the option out');

  const server = createCourseServer().listen(Number(port), host);
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new InputError(
      error.code === 'EADDRINUSE'
        ? `port ${port} is in use: choose another with --port`
        : `cannot listen on ${quote(host)}, port ${port} (${error.code}): check --host and --port`,
    );
  });
  const shownHost = host.includes(':') ? `[${host}]` : host;
  console.log(`Latency Lab is at http://${shownHost}:${(server.address() as AddressInfo).port}${BASE}`);
}
