import { groups } from 'd3-array';

const NUMBER = /(?<![a-z\d])(\d(?:[\d,.]*\d)?)/i;
const wordsOf = (text: string) =>
  text
    .split(NUMBER)
    .filter((_, i) => i % 2 === 0)
    .join('#');

/** Counts learners whose feedback differs only in its numbers. A number that differs between them becomes “…”. */
export function commonMistakes(mistakesByLearner: string[][]) {
  const oneEach = mistakesByLearner.flatMap((texts) => groups(texts, wordsOf).map(([, [text]]) => text));
  return groups(oneEach, wordsOf).map(([, texts]) => {
    const pieces = texts.map((text) => text.split(NUMBER));
    const text = pieces[0]
      .map((piece, i) => (pieces.every((other) => other[i] === piece) ? piece : '…'))
      .join('');
    return { text, count: texts.length };
  });
}
