// Against the index of the built site.
import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { GLOSSARY } from '#content/glossary.ts';
import { searchOf } from '#text/search.ts';
import { passagesOf } from '../../scripts/search-index.js';

const passages = JSON.parse(readFileSync('dist/site/search-index.json', 'utf8'));
const search = searchOf(passages);
const paths = (words) => search(words).map(({ passage }) => passage.path);
const marked = (words) =>
  search(words).flatMap(({ excerpt }) =>
    excerpt.filter(({ isMatch }) => isMatch).map(({ text }) => text.toLowerCase()),
  );
const excerptText = ({ excerpt }) => excerpt.map(({ text }) => text).join('');

test.each(["Little's law", 'Little’s law', 'littles law', 'what is little’s law?'])(
  '“%s” finds the glossary’s entry, and then the section that teaches it',
  (words) => {
    expect(paths(words).slice(0, 2)).toEqual([
      '/glossary/#littles-law',
      expect.stringMatching(/^\/chapters\/nine-am-cliff\/#/),
    ]);
  },
);

test('every glossary term finds its own entry near the top, with an excerpt from that entry alone', () => {
  for (const [id, { name, meaning }] of Object.entries(GLOSSARY)) {
    const hit = search(name)
      .slice(0, 3)
      .find(({ passage }) => passage.path === `/glossary/#${id}`);
    expect(hit, name).toBeDefined();
    expect(meaning).toContain(excerptText(hit).replace(/^…|…$/g, ''));
  }
});

test('every exercise in a chapter, and every drill, is found by its title', () => {
  const exercises = passages.filter(({ kind }) => kind === 'exercise');
  for (const { heading, path } of exercises) expect(paths(heading)).toContain(path);
  expect(paths('Name the phase')[0]).toBe('/chapters/latency-budget/#name-the-phase');
  expect(paths('lunchtime')[0]).toBe('/incidents/lunchtime/');
});

test('a word finds its other endings and spellings, and not its neighbours in the dictionary', () => {
  expect(marked('retry')).toContain('retries');
  expect(marked('retry').filter((word) => !/^retr(y|ying|ies|ied)$/.test(word))).toEqual([]);
  expect(marked('retriev')).toContain('retrieval');
  expect(paths('utilization')).toEqual(paths('utilisation'));
  expect(marked('utilization')).toContain('utilisation');
  expect([paths('retry zzyzx'), paths(''), paths('?!')]).toEqual([[], [], []]);
});

test('every passage opens at a place that exists', () => {
  for (const { path } of passages) {
    const [route, id = 'main'] = path.split('#');
    expect(readFileSync(`dist/site${route}index.html`, 'utf8').includes(`id="${id}"`), path).toBe(true);
  }
});

test('whatever is typed, an excerpt is a stretch of one paragraph', async () => {
  const words = fc.constantFrom(
    'queue',
    'p99',
    'cach',
    'the',
    'token',
    '0.812',
    'gpu',
    '(',
    '<b>',
    '\\',
    '’',
  );
  await fc.assert(
    fc.property(fc.array(fc.oneof(words, fc.string({ maxLength: 3 })), { maxLength: 3 }), (typed) => {
      for (const hit of search(typed.join(' ')).filter(({ excerpt }) => excerpt.length > 0)) {
        const stretch = excerptText(hit).replace(/^…|…$/g, '');
        expect(hit.passage.blocks.some((block) => block.includes(stretch))).toBe(true);
      }
    }),
  );
});

test('nothing folded away, inside an exercise, or on a teacher’s page is searched', () => {
  const html = `<title>Page</title><main><p>open</p>
    <details open><summary>question</summary><p>secret</p></details>
    <astro-island><form data-exercise="a" id="a"><h3>title</h3><p>secret</p></form></astro-island></main>`;
  expect(passagesOf('/chapters/a/', html).flatMap(({ heading, blocks }) => heading ?? blocks)).toEqual([
    'open',
    'question',
    'title',
  ]);
  expect(passagesOf('/teach/key/', html)).toEqual([]);
  expect(passagesOf('/incidents/a/', html)[0].blocks).toEqual([]);
});

test.each([
  ['a prediction’s result', 'chapters/nine-am-cliff', 'Six times the traffic suggests'],
  ['a workshop’s answers', 'teach', 'Expect to hear'],
  ['the model answers to spoken questions', 'practice', /class="aloud"[^>]*>([\w ,]{20,})/],
])('the index leaves out %s', (_, route, answer) => {
  const found = new RegExp(answer).exec(readFileSync(`dist/site/${route}/index.html`, 'utf8')).at(-1);
  const indexed = passages
    .filter(({ path }) => path.startsWith(`/${route}/`))
    .flatMap(({ blocks }) => blocks);
  expect(indexed.length).toBeGreaterThan(0);
  expect(indexed.join(' ')).not.toContain(found);
});
