import { max, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { EXERCISE_IDS, loadExercise } from '#content/exercises.ts';
import { sharesKey, versionOf } from '#grading/freshness.ts';
import { grade } from '#grading/grade.ts';
import { deal } from '#grading/question.ts';
import { browser } from '../support/learner.ts';

const exercises = await Promise.all(
  EXERCISE_IDS.map(async (id) => ({ id, exercise: await loadExercise(id) })),
);

describe.each(exercises.filter(({ exercise }) => exercise.offersNewNumbers !== false))(
  '$id',
  ({ id, exercise }) => {
    test('has 20 versions or more, and no key serves for most of them', () => {
      const versions = new Map();
      for (let seed = 1; versions.size < 20 && seed <= 300; seed++) {
        const { variant } = deal(exercise, seed);
        versions.set(versionOf(variant), variant);
      }
      const variants = [...versions.values()];
      expect(variants).toHaveLength(20);
      expect(max(variants, (one) => variants.filter((other) => sharesKey(one, other)).length)).toBeLessThan(
        15,
      );
    });

    test('New numbers repeats no question, and the answer just revealed fails the next', async () => {
      const card = await browser().card(id);
      const setUps = [];
      const met = new Set([versionOf(card.variant)]);
      for (const press of range(3)) {
        const revealed = { answer: card.key(), options: card.variant.options };
        await card.reveal();
        const { variant } = await card.newNumbers();
        // An option is remembered by its words.
        const text = revealed.options?.find((option) => option.id === revealed.answer).text;
        const answer = text ? variant.options.find((option) => option.text === text)?.id : revealed.answer;
        expect(grade(variant, answer).status, `press ${press}`).not.toBe('right');
        // Several revealed set-ups can pass every version between them, and then none may count.
        const isSpent =
          'controls' in variant && setUps.some((each) => grade(variant, each).status === 'right');
        expect((await card.offer()).reason).toBe(isSpent ? 'seen' : 'run');
        setUps.push(answer);
        met.add(versionOf(variant));
      }
      expect(met.size).toBe(4);
    });
  },
);
