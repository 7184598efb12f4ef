import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { InputError, quote } from '#text/input-error.ts';
import { readSite } from './site-files.ts';
import { createSiteServer } from './site-server.ts';

const BASE = import.meta.env.BASE_URL;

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

  const files = readSite(fileURLToPath(new URL('../site', import.meta.url)));
  const server = createSiteServer(files, BASE).listen(Number(port), host);
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new InputError(
      error.code === 'EADDRINUSE'
        ? `port ${port} is in use: choose another with --port`
        : `cannot listen on ${quote(host)}, port ${port} (${error.code}): check --host and --port`,
    );
  });
  // Failing to accept one connection, as when out of file handles, must not drop the rest.
  server.on('error', ({ message }) => console.error(`latency-lab: ${message}`));
  const shownHost = host.includes(':') ? `[${host}]` : host;
  console.log(`Latency Lab is at http://${shownHost}:${(server.address() as AddressInfo).port}${BASE}`);
}
