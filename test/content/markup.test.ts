import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { RichText } from '#components/exercises/RichText.tsx';
import { deal } from '#grading/question.ts';
import { PENCIL_EXERCISES } from '../support/pencil-exercises.ts';
import { seeds } from '../support/runs.ts';

const drawn = (text) => renderToStaticMarkup(createElement(RichText, { text }));

test.each(PENCIL_EXERCISES)('$id leaves no backtick or asterisk undrawn', ({ exercise }) => {
  for (const seed of seeds(40)) {
    const { prompt, hints, solution, table = [], options = [] } = deal(exercise, seed).variant;
    const rich = [prompt, ...hints, solution, ...options.flatMap(({ text, feedback }) => [text, feedback])];
    expect([...rich.map(drawn), ...table.flat()].filter((text) => /`|\*\*/.test(text))).toEqual([]);
  }
});
