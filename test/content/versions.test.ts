import { greatest, max, mean, rollup } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { deal } from '#grading/question.ts';
import { isWithin } from '#grading/tolerance.ts';
import { PENCIL_EXERCISES } from '../support/pencil-exercises.ts';
import { seeds } from '../support/runs.ts';

const SEEDS = seeds(800);
/** Over three standard errors for that many seeds. */
const LUCK = 0.05;

const commonest = (values) =>
  greatest(
    rollup(
      values,
      (same) => same.length / values.length,
      (value) => value,
    ),
    ([, share]) => share,
  );

describe.each(PENCIL_EXERCISES)('$id', ({ exercise, variant: { kind } }) => {
  const dealt = SEEDS.map((seed) => deal(exercise, seed));

  test('there are 20 versions or more, and none is common', () => {
    const versions = dealt.map(({ variant: { prompt, table, options, key } }) =>
      // Other company for the same right answer is no new version.
      JSON.stringify([prompt, table, options?.find(({ id }) => id === key).text]),
    );
    expect(new Set(versions).size).toBeGreaterThanOrEqual(20);
    expect(commonest(versions)[1]).toBeLessThan(0.1);
  });

  if (kind === 'estimate' || kind === 'chain')
    test('no remembered number passes one version in five', () => {
      const partsOf = ({ variant }) => (kind === 'chain' ? variant.parts({}) : [variant]);
      for (const i of partsOf(dealt[0]).keys()) {
        const keys = dealt.map((each) => partsOf(each)[i]);
        const passRate = (amount) =>
          mean(keys, ({ value, tolerance }) => +isWithin(amount, value, tolerance));
        expect(max(new Set(keys.map(({ value }) => value)), passRate)).toBeLessThan(0.2);
      }
    });

  if (kind === 'order')
    test('no remembered order passes one version in four', () => {
      const [order, share] = commonest(dealt.map(({ variant }) => `${variant.items.map(({ id }) => id)}`));
      expect(share, order).toBeLessThan(0.25);
    });

  if (kind === 'choose')
    test('place, length, text and id each predict the key no better than chance', () => {
      const asked = dealt.map(({ variant: { key }, question: { form } }) => ({ key, options: form.options }));
      const chance = mean(asked, ({ options }) => 1 / options.length);
      // A guesser takes an option that fits its rule, or any option if none does.
      const scoreOf = (fits) =>
        mean(asked, ({ key, options }) => {
          const fitting = options.filter((option, place) => fits(option, place, options));
          const taken = fitting.length > 0 ? fitting : options;
          return taken.filter(({ id }) => id === key).length / taken.length;
        });
      const guessers = new Map();
      for (const rank of asked[0].options.keys()) {
        guessers.set(`place ${rank}`, (_, place) => place === rank);
        guessers.set(
          `${rank} shorter options`,
          ({ text }, _, options) =>
            options.filter((other) => other.text.length < text.length).length === rank,
        );
      }
      for (const { key, options } of asked) {
        const { text } = options.find(({ id }) => id === key);
        guessers.set(text, (option) => option.text === text);
        guessers.set(`id ${key}`, ({ id }) => id === key);
      }
      const lucky = [...guessers]
        .map(([rule, fits]) => [rule, scoreOf(fits)])
        .filter(([, score]) => score > chance + LUCK);
      expect(lucky).toEqual([]);
    });
});
