import { createServer, type IncomingMessage, type OutgoingHttpHeaders, type Server } from 'node:http';
import { lookup } from 'mrmime';
import type { SiteFile, SiteFiles } from './site-files.ts';

interface Reply {
  status: number;
  headers?: OutgoingHttpHeaders;
  body?: Buffer;
}

const METHODS = ['GET', 'HEAD'];
/** A reader who stops taking a download gives up the connection after this long. */
const IDLE_MS = 120_000;

function contentTypeOf(path: string): string {
  const type = lookup(path) ?? 'application/octet-stream';
  return type.startsWith('text/') ? `${type}; charset=utf-8` : type;
}

/** Null if the request's target is no address, or has a broken escape. */
function addressOf(target: string): { path: string; query: string } | null {
  try {
    const { pathname, search } = new URL(target.startsWith('/') ? `http://site${target}` : target);
    return { path: decodeURI(pathname), query: search };
  } catch {
    return null;
  }
}

/** One range of bytes. Several, or any other unit, get the whole file, as RFC 9110 allows. */
function partOf(body: Buffer, range = ''): Reply {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/i.exec(range) ?? [];
  if (!first && !last) return { status: 200, body };
  const start = first ? Number(first) : Math.max(0, body.length - Number(last));
  const end = Math.min(first && last ? Number(last) : Infinity, body.length - 1);
  if (start > end) return { status: 416, headers: { 'Content-Range': `bytes */${body.length}` } };
  const headers = { 'Content-Range': `bytes ${start}-${end}/${body.length}` };
  return { status: 206, headers, body: body.subarray(start, end + 1) };
}

function fileReply(
  { method, headers: asked }: IncomingMessage,
  path: string,
  plain: SiteFile,
  gzipped?: SiteFile,
): Reply {
  const takesGzip = /(^|,)\s*gzip\s*(,|$|;\s*q=(1|0\.0*[1-9]))/i.test(asked['accept-encoding'] ?? '');
  // A part of a gzipped file cannot be unpacked by itself.
  const file = gzipped && takesGzip && !asked.range ? gzipped : plain;
  const caching = {
    ETag: file.etag,
    Vary: 'Accept-Encoding',
    'Cache-Control': path.startsWith('_astro/') ? 'max-age=31536000, immutable' : 'no-cache',
  };
  const held = asked['if-none-match'];
  if (held === '*' || held?.includes(file.etag)) return { status: 304, headers: caching };

  const isSameFile = (asked['if-range'] ?? file.etag) === file.etag;
  const part = partOf(file.body, method === 'GET' && isSameFile ? asked.range : undefined);
  if (!part.body) return part;
  const content = {
    'Accept-Ranges': 'bytes',
    'Content-Type': contentTypeOf(path),
    ...(file === gzipped && { 'Content-Encoding': 'gzip' }),
  };
  return { ...part, headers: { ...caching, ...content, ...part.headers } };
}

function replyTo(request: IncomingMessage, files: SiteFiles, base: string): Reply {
  if (!METHODS.includes(request.method!)) return { status: 405, headers: { Allow: METHODS.join(', ') } };
  const address = addressOf(request.url!);
  if (!address) return { status: 400 };
  if (!address.path.startsWith(base)) return { status: 302, headers: { Location: base } };

  const path = address.path.slice(base.length).replace(/(^|\/)$/, '$1index.html');
  const file = files.get(path);
  if (file) return fileReply(request, path, file, files.get(`${path}.gz`));
  if (files.has(`${path}/index.html`)) {
    return { status: 302, headers: { Location: `${base}${encodeURI(path)}/${address.query}` } };
  }
  return {
    status: 404,
    headers: { 'Content-Type': contentTypeOf('404.html') },
    body: files.get('404.html')?.body,
  };
}

/** Serves `files` under `base`, which has a slash at each end. No request touches the disk. */
export const createSiteServer = (files: SiteFiles, base: string): Server =>
  createServer((request, response) => {
    const { status, headers, body } = replyTo(request, files, base);
    const length = status !== 304 && { 'Content-Length': body?.length ?? 0 };
    response.writeHead(status, { ...headers, ...length }).end(body);
  })
    // Node hands over this one method as a bare socket.
    .on('connect', (_, socket) => {
      const reply = `HTTP/1.1 405 Method Not Allowed\r\nAllow: ${METHODS.join(', ')}\r\nConnection: close\r\n\r\n`;
      socket.on('error', () => {}).end(reply, () => socket.destroy());
    })
    .setTimeout(IDLE_MS);
