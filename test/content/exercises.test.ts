import { describe, expect, test } from 'vitest';
import { DRILL_IDS, EXERCISE_IDS, loadExercise } from '#content/exercises.ts';
import { grade } from '#grading/grade.ts';
import { deal } from '#grading/question.ts';
import { answersTo, typed } from '../support/answers.ts';
import { seeds } from '../support/runs.ts';

describe.each(EXERCISE_IDS)('%s', async (id) => {
  const exercise = await loadExercise(id);
  const isSimulated = !['estimate', 'choose', 'order'].includes(deal(exercise, 1).variant.kind);
  const dealt = seeds(DRILL_IDS.includes(id) ? 4 : isSimulated ? 16 : 60).map((seed) => deal(exercise, seed));

  test('the reference passes; the starting state, each named mistake and the extremes fail', () => {
    for (const { variant, question } of dealt) {
      const { right, wrong } = answersTo(variant, question.form);
      expect(grade(variant, right).status, `seed ${question.seed}`).toBe('right');
      for (const answer of wrong) {
        const { status, feedback } = grade(variant, answer);
        expect(status, `seed ${question.seed}: ${JSON.stringify(answer)}`).not.toBe('right');
        expect(feedback).not.toBe('');
      }
    }
  });

  test('each named mistake gets its own feedback', () => {
    const misread = dealt.flatMap(({ variant, question }) =>
      variant.kind === 'estimate'
        ? variant.mistakes
            .filter(({ value, feedback }) => !grade(variant, typed(value)).feedback.includes(feedback))
            .map(({ feedback }) => `seed ${question.seed}: ${feedback}`)
        : [],
    );
    expect(misread).toEqual([]);
  });

  test('seeds deal different, well-formed questions, and a seed always deals the same one', () => {
    const questions = dealt.map(({ question }) => question);
    expect(
      new Set(
        questions.map(({ prompt, table, solution, form }) =>
          JSON.stringify([prompt, table, solution, form.panels, form.practice]),
        ),
      ).size,
    ).toBeGreaterThan(3);
    expect(
      JSON.stringify(questions, (key, value) => (key === 'values' || key === 'links' ? undefined : value)),
    ).not.toMatch(/NaN|undefined|Infinity|null|\d\.\d{7}/);
    expect(deal(exercise, 1).question).toEqual(questions[0]);
  });
});
