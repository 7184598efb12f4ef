import Papa from 'papaparse';
import { inspect } from '#importers/inspect.ts';
import { readFile } from '#importers/read-file.ts';
import { report } from './report.js';

const ROWS = 1_000_000;
const lengths = (i) => `${100 + ((i * 7919) % 4000)},${1 + ((i * 104_729) % 500)}`;
const stamp = (i) =>
  `${new Date(1.7e12 + 37 * i).toISOString().replace('T', ' ').slice(0, -1)}${1000 + (i % 9000)}`;
const FILES = {
  'calendar times': ['TIMESTAMP,ContextTokens,GeneratedTokens', (i) => `${stamp(i)},${lengths(i)}`, '\r\n'],
  seconds: [
    'arrived_at,num_prefill_tokens,num_decode_tokens',
    (i) => `${(i * 0.037).toFixed(3)},${lengths(i)}`,
    '\n',
  ],
};

async function medianMs(work) {
  const timesMs = [];
  for (let i = 0; i < 5; i++) {
    const startMs = performance.now();
    await work();
    timesMs.push(performance.now() - startMs);
  }
  return timesMs.sort((a, b) => a - b)[2];
}

console.log('\nImports: a million-row trace, against Papa Parse only parsing it, goal 2×');
for (const [name, [header, row, newline]] of Object.entries(FILES)) {
  const text = [header, ...Array.from({ length: ROWS }, (_, i) => row(i))].join(newline);
  const file = new Blob([text]);
  const parseMs = await medianMs(() => Papa.parse(text));
  const oursMs = await medianMs(async () => inspect(await readFile(file)));
  report(
    name,
    `${(oursMs / parseMs).toFixed(2)}×: ${oursMs.toFixed(0)} ms against ${parseMs.toFixed(0)}`,
    oursMs <= 2 * parseMs,
  );
}
