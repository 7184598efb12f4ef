import { mean, range, sum } from 'd3-array';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadExercise } from '#content/exercises.ts';
import { runLength } from '#grading/credit.ts';
import { diceFor } from '#grading/dice.ts';
import { luckOf } from '#grading/freshness.ts';
import { grade } from '#grading/grade.ts';
import { memoryOf } from '#progress/schedule.ts';
import { triesOf } from '#progress/standing.ts';
import { assignmentOf, begun, browser, graded, totalsOf } from '../support/learner.ts';

const ONE_OF_EACH_KIND = [
  'slot-capacity',
  'name-the-phase',
  'rank-the-savings',
  'size-a-fleet',
  'one-gpu-six-times',
];
const scoresOf = async (learner) => (await totalsOf(learner.handIn()))[0].slice(1);

test.each([0.09, 0.2, 0.33, 0.5, 0.6])(
  'at a luck of %f, all of a guesser’s runs together have under a 2% chance',
  (luck) => {
    const chanceOf = (misses) => Math.min(1, luck / (1 - luck)) * luck ** (runLength(misses, luck) - 1);
    expect(sum(range(1, 5000), chanceOf)).toBeLessThan(0.02);
  },
);

test('one slip costs two estimates, or three choices of five', () => {
  // 0.09 / 0.91 × 0.09 and 0.25 × 0.2 × 0.2 are at most 1%.
  expect([runLength(1, 0.09), runLength(1, 0.199)]).toEqual([2, 3]);
});

describe.each([...ONE_OF_EACH_KIND, 'lunchtime'])('%s', (id) => {
  test('a right first answer earns full marks, and a wrong one after it undoes nothing', async () => {
    const learner = begun(assignmentOf(id), 'Ana');
    const card = await learner.open();
    expect((await card.offer()).reason).toBe('first');
    await card.answer(card.key());
    await card.answer(card.slip());
    expect([card.standing().solved, await scoresOf(learner)]).toEqual([true, [1, 1]]);
  });

  test('a second try adds nothing to the first, and is announced as such', async () => {
    const learner = begun(assignmentOf(id), 'Ana');
    const card = await learner.open();
    await card.answer(card.slip());
    const before = await scoresOf(learner);
    expect(await card.offer()).toMatchObject({ reason: 'answered', terms: { worth: 0 } });
    expect(await card.answer(card.key())).toBe(true);
    expect([card.standing().solved, await scoresOf(learner)]).toEqual([false, before]);
  });

  test('the solution, New numbers and the same answer earn nothing', async () => {
    const learner = begun(assignmentOf(id), 'Ana');
    const card = await learner.open();
    const revealed = card.key();
    await card.reveal();
    await card.newNumbers();
    await card.answer(revealed);
    expect([card.standing().solved, await scoresOf(learner)]).toEqual([false, [0, 0]]);
  });

  test.each([id, `practice/${id}`])(
    'a solution read under %s earns nothing in an assignment',
    async (record) => {
      const { question } = await begun(assignmentOf(id), 'Ana').open();
      const learner = begun(assignmentOf(id), 'Ana');
      await (await learner.card(id, record, question.seed)).reveal();
      const card = await learner.open();
      if (question.offersNewNumbers)
        return expect(card.question.solution + card.question.prompt + card.question.table).not.toBe(
          question.solution + question.prompt + question.table,
        );
      expect(await card.offer()).toMatchObject({ reason: 'seen', terms: { worth: 0 } });
      await card.answer(card.key());
      expect(await scoresOf(learner)).toEqual([0, 0]);
    },
  );
});

test('a solution read after the assignment has dealt the same question still voids it', async () => {
  const learner = begun(assignmentOf('slot-capacity'), 'Ed');
  const card = await learner.open();
  await (await learner.card('slot-capacity', 'slot-capacity', card.question.seed)).reveal();
  await card.answer(card.key());
  expect(await scoresOf(learner)).toEqual([0, 0]);
  // That try was announced as practice, so it is no miss either.
  await (await card.newNumbers()).answer(card.key());
  expect(await scoresOf(learner)).toEqual([1, 1]);
});

test('a drill keeps in an assignment what it earned on its own page, and no more', async () => {
  for (const [change, earned] of [
    [{}, 1],
    [{ cause: 'retries' }, 0.67],
  ]) {
    const learner = begun(assignmentOf('lunchtime'), 'Ana');
    const onItsPage = await learner.card('lunchtime');
    await onItsPage.answer({ ...onItsPage.key(), ...change });
    const card = await learner.open();
    await card.answer(card.key());
    expect(await scoresOf(learner)).toEqual([earned, earned]);
  }
});

test.each(ONE_OF_EACH_KIND)(
  '%s: an honest learner who missed is solved by the run that the card names',
  async (id) => {
    const learner = begun(assignmentOf(id), 'Gus');
    const card = await learner.open();
    await card.reveal();
    const { needed } = await (await card.newNumbers()).offer();
    expect(needed).toBeLessThanOrEqual(6);
    for (const done of range(needed)) {
      expect([await card.offer(), card.standing().solved]).toMatchObject([
        { reason: 'run', needed, done },
        false,
      ]);
      await card.answer(card.key());
      await card.newNumbers();
    }
    expect([card.standing().solved, await scoresOf(learner)]).toEqual([true, [0, 1]]);
  },
);

test('a choice of four is never taken to be harder to guess than one in four', async () => {
  expect(luckOf(await loadExercise('review-the-queue'))).toBe(0.25);
});

test('a chapter and Practice give one first try between them', async () => {
  const { card } = browser();
  const inChapter = await card('slot-capacity');
  await inChapter.answer(inChapter.slip());
  const inPractice = await (await card('slot-capacity', 'practice/slot-capacity')).newNumbers();
  await inPractice.answer(inPractice.key());
  expect(inChapter.standing().solved).toBe(false);
  const { needed } = await (await inPractice.newNumbers()).offer();
  for (let done = 1; done < needed; done++) {
    await inPractice.answer(inPractice.key());
    await inPractice.newNumbers();
  }
  expect(inChapter.standing()).toMatchObject({ solved: true, firstTry: false });
});

/** An answer made without reading the question. An estimate's guess is some other deal's answer. */
function guessAt(form, dice, known) {
  if (form.kind === 'choose') return dice.pick(form.options).id;
  if (form.kind === 'order') return dice.shuffle(form.items).map(({ id }) => id);
  return dice.pick(known);
}

// The rule is one for every kind, so these are the kinds that are quick to mark.
test.each(['slot-capacity', 'one-good-minute', 'review-the-queue', 'rank-the-savings'])(
  '%s: guessing through a dozen deals is hardly better than guessing once',
  async (id) => {
    const sample = await browser().card(id);
    const known = [];
    while (known.length < 10) known.push((await sample.newNumbers()).key());
    const gains = [];
    for (const seed of range(100)) {
      const dice = diceFor(seed);
      const learner = browser();
      const card = await learner.card(id, id, 1 + seed);
      const chance = Number(
        grade(card.variant, guessAt(card.question.form, diceFor(seed), known)).status === 'right',
      );
      for (let deals = 0; deals < 12; deals++) {
        await card.answer(guessAt(card.question.form, dice, known));
        // As good as stepping through every option.
        await card.answer(card.key());
        if (!card.standing().solved) expect(memoryOf(learner.entries(), id).mastery).toBe(0);
        await card.newNumbers();
      }
      const tries = triesOf(learner.entries(), id);
      expect(card.standing().firstTry).toBe(chance === 1);
      gains.push(Math.max(...tries.map(({ credit }) => credit)) - tries[0].credit);
    }
    // Four in 100 is within reach of a true 2%. Without runs, most would gain.
    expect(mean(gains)).toBeLessThanOrEqual(0.04);
  },
);

test('a revealed set-up adds nothing to a run, however many questions are skipped to find one that it passes', async () => {
  const card = await browser().card('end-the-storm');
  const revealed = card.key();
  await card.reveal();
  await card.newNumbers();
  await card.answer(revealed);
  for (let deals = 0; deals < 5; deals++) {
    await card.newNumbers();
    const counts = (await card.offer()).terms.isFresh;
    expect(counts && grade(card.variant, revealed).status === 'right').toBe(false);
  }
});

test('a learner who has met every question can start again after two weeks', async () => {
  const learner = browser();
  const card = await learner.card('slot-capacity');
  for (let deals = 0; deals < 40; deals++) {
    await card.answer(card.slip());
    await card.newNumbers();
  }
  expect((await card.offer()).reason).toBe('seen');
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 15 * 86_400_000);
  onTestFinished(() => clock.mockRestore());
  for (let deals = 0; deals < 10 && !card.standing().solved; deals++) {
    await card.newNumbers();
    await card.answer(card.key());
  }
  expect(card.standing().solved).toBe(true);
});

test('a revealed line earns nothing when it comes round under other numbers, in the chapter or an assignment', async () => {
  const learner = begun(assignmentOf('review-the-alerts'), 'Ana');
  const inChapter = await learner.card('review-the-alerts');
  const claimIn = ({ question }) => question.solution.replace(/[\d.]+/g, '');
  await inChapter.reveal();
  let repeats = 0;
  for (const seed of range(2, 60)) {
    const card = await learner.card('review-the-alerts', 'elsewhere/ana/review-the-alerts', seed);
    const isRepeat = claimIn(card) === claimIn(inChapter);
    expect((await card.offer()).terms.worth).toBe(isRepeat ? 0 : 1);
    repeats += isRepeat;
  }
  expect(repeats).toBeGreaterThan(3);
});

test('picking questions by skipping the others solves nothing, and an unbroken run still does', async () => {
  const card = await browser().card('name-the-phase');
  await card.reveal();
  for (let picked = 0; picked < 6; picked++) {
    await (await card.newNumbers()).newNumbers();
    await card.answer(card.key());
  }
  expect(card.standing().solved).toBe(false);
  const { needed, done } = await (await card.newNumbers()).offer();
  for (let left = needed - done; left > 0; left--) {
    await card.answer(card.key());
    await card.newNumbers();
  }
  expect(card.standing().solved).toBe(true);
});

test('one learner’s success does not pay the next for an answer that the browser has shown', async () => {
  const assignment = assignmentOf('lunchtime');
  const learner = begun(assignment, 'Priya');
  const answerRightly = async () => {
    const card = await learner.open();
    await card.answer(card.key());
  };
  await answerRightly();
  learner.begin('Sam');
  await answerRightly();
  const [{ learners }] = (await graded(learner.handIn())).assignments;
  expect(learners).toMatchObject([{ name: 'Sam', best: 0, rightButSeen: ['lunchtime'] }]);
});
