/** A part of a page that a link can open: a section, a glossary entry, a figure or an exercise. */
export interface Passage {
  /** From the site's root. */
  path: `/${string}`;
  page: string;
  heading?: string;
  kind: 'glossary' | 'chapter' | 'figure' | 'exercise' | 'other';
  /** Paragraphs, rows and list items. An excerpt stays within one. */
  blocks: string[];
  /** The glossary terms that it introduces. */
  terms: string[];
}

export interface Hit {
  passage: Passage;
  excerpt: { text: string; isMatch: boolean }[];
}

interface Word {
  spelling: string;
  stem: string;
}

const KIND_WEIGHTS = { glossary: 1.2, chapter: 1, figure: 0.6, exercise: 0.6, other: 0.4 };
const SMALL_WORDS = new Set('a an and are do does how i in is it my of on the to what why'.split(' '));
const WORD = /([\p{L}\p{N}]+(?:['’.][\p{L}\p{N}]+)*)/u;
const EXCERPT_WORDS = { before: 10, all: 36 };

/** Only endings are dropped, so "retries" is "retry", and "retrieval" is not. */
function wordOf(text: string): Word {
  const spelling = text
    .toLowerCase()
    .replace(/['’]/g, '')
    .replace(/iz(?=[aei])/, 'is');
  const stem = spelling
    .replace(/(?<=..)ie[sd]$/, 'y')
    .replace(/(?<=..[^s])s$/, '')
    .replace(/(?<=...)(ing|ed)$/, '')
    .replace(/(?<=...)e$/, '')
    .replace(/(?<=..)([^\ds])\1$/, '$1');
  return { spelling, stem };
}

const wordsIn = (text: string) =>
  text
    .split(WORD)
    .filter((_, i) => i % 2)
    .map(wordOf);

/** A word that only begins with what was typed counts for less, since it may be another word. */
const likeness = (word: Word, wanted: Word) =>
  word.stem === wanted.stem ? 1 : word.spelling.startsWith(wanted.spelling) ? 0.3 : 0;

const countIn = (words: Word[], wanted: Word) => words.reduce((sum, word) => sum + likeness(word, wanted), 0);

const hasPhrase = (words: Word[], query: Word[]) =>
  words.some((_, start) => query.every((wanted, i) => words[start + i]?.stem === wanted.stem));

const indexOf = (passage: Passage) => ({
  passage,
  page: wordsIn(passage.page),
  heading: wordsIn(passage.heading ?? passage.page),
  blocks: passage.blocks.map(wordsIn),
  terms: passage.terms.map(wordsIn),
});
type Indexed = ReturnType<typeof indexOf>;

/** Zero unless every word is there. */
function scoreOf({ passage, page, heading, blocks, terms }: Indexed, phrase: Word[], query: Word[]): number {
  const body = blocks.flat();
  let score = 0;
  for (const wanted of query) {
    const own = 3 * Math.min(1, countIn(heading, wanted)) + Math.log1p(countIn(body, wanted));
    if (own === 0 && countIn(page, wanted) === 0) return 0;
    score += own / query.length;
  }
  if (score === 0) return 0;
  if (hasPhrase(heading, phrase)) score += (4 * phrase.length) / heading.length;
  if (terms.some((term) => hasPhrase(term, phrase))) score += 3;
  if (blocks.some((block) => hasPhrase(block, phrase))) score += 2;
  return score * KIND_WEIGHTS[passage.kind];
}

function excerptOf({ passage, blocks }: Indexed, phrase: Word[], query: Word[]): Hit['excerpt'] {
  if (blocks.length === 0) return [];
  const fits = blocks.map(
    (block) => query.filter((wanted) => countIn(block, wanted) > 0).length + Number(hasPhrase(block, phrase)),
  );
  const best = fits.indexOf(Math.max(...fits));
  const matches = blocks[best].map((word) => query.some((wanted) => likeness(word, wanted) > 0));
  const first = Math.max(
    0,
    Math.min(matches.indexOf(true) - EXCERPT_WORDS.before, matches.length - EXCERPT_WORDS.all),
  );
  // Splitting leaves word n at 2n + 1, between the spaces and punctuation.
  const parts = passage.blocks[best]
    .split(WORD)
    .map((text, i) => ({ text, isMatch: i % 2 === 1 && matches[(i - 1) / 2] }));
  const end = 2 * (first + EXCERPT_WORDS.all);
  const gap = { text: '…', isMatch: false };
  if (first > 0) parts[2 * first] = gap;
  if (end < parts.length - 1) parts[end] = gap;
  return parts.slice(2 * first, end + 1);
}

/** A search of these passages, best first. */
export function searchOf(passages: Passage[]): (typed: string) => Hit[] {
  const index = passages.map(indexOf);
  return (typed) => {
    const all = wordsIn(typed);
    const telling = all.filter(({ spelling }) => !SMALL_WORDS.has(spelling));
    const query = telling.length > 0 ? telling : all;
    // "What is a KV cache" asks for the phrase "KV cache"; "time to first token" is one as it stands.
    const phrase = all.slice(all.indexOf(query[0]));
    return index
      .map((entry) => ({ entry, score: scoreOf(entry, phrase, query) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .map(({ entry }) => ({ passage: entry.passage, excerpt: excerptOf(entry, phrase, query) }));
  };
}
