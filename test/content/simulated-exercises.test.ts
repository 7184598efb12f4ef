import { describe, expect, test } from 'vitest';
import { botOnGpu } from '#content/bot-scenarios.ts';
import { caseScenario } from '#content/cases.ts';
import { loadExercise } from '#content/exercises.ts';
import { atMostMs, checksOf, targetChecks } from '#content/goals.ts';
import { diagnose } from '#engine/napkin/diagnosis.ts';
import { simulate } from '#engine/simulate.ts';
import { judge } from '#engine/stats/meets.ts';
import { symptomsOf } from '#engine/stats/symptoms.ts';
import { grade } from '#grading/grade.ts';
import { deal } from '#grading/question.ts';
import { seeds } from '../support/runs.ts';

const variantsOf = async (id, count) => {
  const exercise = await loadExercise(id);
  return seeds(count).map((seed) => deal(exercise, seed).variant);
};

describe('the rule for meeting a target', () => {
  const goal = (label) => atMostMs(100, { label, advice: `Mend ${label}.`, read: (run) => run[label] });
  const check = (...runs) =>
    checksOf(
      [goal('a'), goal('b')],
      runs.map(([a, b]) => ({ a, b })),
    );

  test('a goal that holds in only some runs is too close to call, and is not met', () => {
    const [a, b] = check([90, 10], [110, 10], [95, 10]);
    expect([a.met, b.met]).toEqual([false, true]);
    expect(a.measured).toMatch(/^90\sms to 110\sms, and held in 2 of 3 runs: too close to call$/);
    expect(a.advice).toMatch(/^Too close to call: it held in 2 of 3 runs/);
  });

  test('it misses if no run holds every goal, though each goal holds in some', () => {
    for (const { met, measured, advice } of check([90, 110], [110, 90]))
      expect([met, /too close/i.test(measured + advice)]).toEqual([false, false]);
  });

  test('an exercise’s checks give the playground’s judgement, in all three cases', () => {
    const scenarios = [
      ...[40, 48, 50, 60].map((itlMs) => ({
        ...caseScenario('worked', { weights: 'int4' }),
        targets: { itlMs },
      })),
      ...[0.005, 0.01, 0.03].map((streamFailureShare) =>
        botOnGpu(
          { rate: 10, seconds: 300 },
          {},
          { fleet: { streamFailureShare }, targets: { ttftMs: 2000 } },
        ),
      ),
    ];
    const told = scenarios.map((scenario) => {
      const missed = targetChecks(scenario, 'unseen', {}).find(({ met }) => !met);
      return !missed ? 'meets' : missed.advice.startsWith('Too close') ? 'too close to call' : 'misses';
    });
    expect(told).toEqual(scenarios.map((scenario) => judge(scenario).judgement));
    expect(new Set(told).size).toBe(3);
  });
});

describe.each([
  'cheapest-lever',
  'defend-the-budget',
  'end-the-storm',
  'one-gpu-six-times',
  'rescue-the-launch',
])('%s', (id) => {
  test('is practised on one run, and graded on five in which the reference answer meets', async () => {
    for (const variant of await variantsOf(id, id === 'rescue-the-launch' ? 6 : 30)) {
      expect(variant.practiceLabel).toMatch(/^One simulated( practice)? run/);
      expect(JSON.stringify(variant.check(variant.reference, 'practice'))).not.toContain('5 runs');
      const checks = variant.check(variant.reference, 'unseen');
      expect(checks.filter(({ met }) => !met)).toEqual([]);
      expect(JSON.stringify(checks)).toContain('in 5 runs');
    }
  });
});

/** Every way to set the controls. */
const settingsOf = (controls) =>
  controls.reduce(
    (all, { id, names }) => all.flatMap((some) => names.map((_, at) => ({ ...some, [id]: at }))),
    [{}],
  );

test('no set-up with more precision than the reference meets the budgets of “Pay no more than you must”', async () => {
  for (const { controls, reference, check, hints } of await variantsOf('cheapest-lever', 15)) {
    const cheaper = settingsOf(controls).filter(
      ({ weights, cache }) => weights < reference.weights || (weights === 0 && cache < reference.cache),
    );
    for (const settings of cheaper) expect(check(settings, 'unseen').every(({ met }) => met)).toBe(false);
    const start = Object.fromEntries(controls.map(({ id, start }) => [id, start]));
    expect(check(start, 'practice').find(({ label }) => label === 'p50 ITL').met).toBe(
      hints[1].includes('median is fine'),
    );
  }
});

test('no set-up with less quantization than the reference holds the bill', async () => {
  for (const { controls, reference, check } of await variantsOf('one-gpu-six-times', 20)) {
    const cheaper = settingsOf(controls.slice(0, 3)).filter(
      ({ weights, cache }) => weights < 2 && weights + cache < reference.weights + reference.cache,
    );
    for (const settings of cheaper)
      expect(check({ ...reference, ...settings }, 'unseen').find(({ label }) => label === 'p99').met).toBe(
        false,
      );
  }
});

test('the defence’s model answer is true of the set-ups that it rejects', async () => {
  const variants = await variantsOf('defend-the-budget', 10);
  const notes = (variant, changes) => variant.exhibit({ ...variant.reference, ...changes }).notes;
  for (const variant of variants) {
    expect(notes(variant, {})).toEqual([]);
    expect(notes(variant, { weights: 1 })).toEqual(['The run misses its ITL budget.']);
    expect(notes(variant, { batch: 0 })).toEqual(['The run misses its TTFT budget.']);
    expect(notes(variant, { batch: 9 })).toEqual(['Memory cannot hold that many long requests.']);
  }
});

test('a learner whose set-up holds in only some runs is told so, and does not pass', async () => {
  const verdicts = (await variantsOf('end-the-storm', 3)).flatMap((variant) =>
    settingsOf(variant.controls.slice(0, 1)).flatMap(({ limit }) =>
      [0, 1].map((retries) => grade(variant, { limit, retries })),
    ),
  );
  const close = verdicts.filter(({ feedback }) => feedback.startsWith('Too close to call'));
  expect(close.length).toBeGreaterThan(0);
  expect(close.filter(({ status }) => status === 'right')).toEqual([]);
});

test('the lever that wins is the one that the napkin picks', async () => {
  const keys = (await variantsOf('pick-the-lever', 30)).map(({ table, key }) => {
    const [users, prompt, shared, output, percent] = table[1].map((cell) =>
      Number(cell.replace(/[,%]/g, '')),
    );
    const cacheGb = (users * (prompt + output / 2) * 131e3) / 1e9;
    // At 0.03 ms a prompt token, and 2.4 GB a millisecond.
    const totalMs = ({ unread = 0, weightsGb = 16, cacheShare = 1, tokensPerStep = 1 }) =>
      0.03 * users * (prompt - unread) + (output * (weightsGb + cacheShare * cacheGb)) / 2.4 / tokensPerStep;
    const napkin = {
      prefix: totalMs({ unread: shared }),
      drafts: totalMs({ tokensPerStep: (0.85 * (1 - (percent / 100) ** 6)) / (1 - percent / 100) }),
      int4: totalMs({ weightsGb: 6 }),
      cache: totalMs({ cacheShare: 0.5 }),
    };
    expect(napkin[key]).toBe(Math.min(...Object.values(napkin)));
    return key;
  });
  expect(new Set(keys).size).toBe(4);
});

test('the order of the tails does not rest on the seed', async () => {
  const order = ['even', 'pool', 'light', 'small', 'over', 'far-over'];
  for (const { items } of await variantsOf('rank-the-tails', 40)) {
    const ids = items.map(({ id }) => id);
    expect(ids).toEqual(order.filter((id) => ids.includes(id)));
  }
});

test.each([
  ['stall', 'stall', { maxBatchedTokens: 128 }, 'itlMs'],
  ['decode', 'decode', { kvCache: 'fp8' }, 'itlMs'],
  ['capped', 'capacity', { maxSeqs: 64 }, 'ttftMs'],
  ['full', 'memory', { kvCache: 'fp8' }, 'ttftMs'],
  ['long', 'prefill', { maxBatchedTokens: 2048 }, 'ttftMs'],
])(
  'the phase named for the case “%s” is %s, and that phase’s first lever helps',
  (id, cause, lever, figure) => {
    const named = seeds(8).filter((seed) => {
      const [now, mended] = [{}, lever].map((levers) =>
        symptomsOf(simulate(caseScenario(id, levers, { seed }))),
      );
      if (diagnose(now).length !== 1) return false;
      expect(diagnose(now)).toEqual([cause]);
      expect(mended[figure]).toBeLessThan(0.8 * now[figure]);
      return true;
    });
    expect(named.length).toBeGreaterThan(3);
  },
);
