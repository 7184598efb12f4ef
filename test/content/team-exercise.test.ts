import { cross } from 'd3-array';
import { expect, test } from 'vitest';
import { finish } from '#advice/search.ts';
import { challengeSteps, teamExercise } from '#content/team-exercise.ts';
import { grade } from '#grading/grade.ts';
import { deal } from '#grading/question.ts';
import { holdsIn, RUNS } from '../support/advice-cases.ts';

const scenario = {
  traffic: { kind: 'open', preset: 'chat', rate: 40, seconds: 20 },
  server: { kind: 'vllm', model: 'llama-3.1-8b', gpu: 'h100' },
  targets: { ttftMs: 400, itlMs: 40 },
};
const challenge = finish(challengeSteps(scenario));

test('settings pass exactly where the playground says that they meet, and a near thing is called one', () => {
  const { variant } = deal(teamExercise(challenge), 1);
  const { replicas } = challenge.reference;
  const seen = new Set();
  for (const [weights, batch, chunk] of cross([0, 1], [2, 3], [0, 1, 2, 3])) {
    const server = {
      ...scenario.server,
      replicas,
      weights: ['bf16', 'fp8'][weights],
      kvCache: 'fp8',
      maxSeqs: [4, 16, 64, 256][batch],
      maxBatchedTokens: [128, 512, 1024, 2048][chunk],
    };
    const held = RUNS.filter((run) => holdsIn({ ...scenario, server }, run)).length;
    const { status, details } = grade(variant, { replicas, weights, cache: 1, batch, chunk });
    expect(status).toBe(held === 5 ? 'right' : 'wrong');
    if (held % 5 > 0) expect(JSON.stringify(details)).toContain('too close to call');
    seen.add(held === 5 ? 'meets' : held > 0 ? 'close' : 'misses');
  }
  expect(seen.size).toBe(3);
});

test('a link whose answer no longer meets is given one that does', () => {
  const outdated = { ...challenge, reference: { replicas: 1, weights: 0, cache: 0, batch: 0, chunk: 0 } };
  const { variant } = deal(teamExercise(outdated), 1);
  expect(grade(variant, variant.reference).status).toBe('right');
});

test('an impossible target is refused after a few dozen runs', () => {
  const steps = challengeSteps({ ...scenario, targets: { ttftMs: 1 } });
  let runs = 0;
  expect(() => {
    while (!steps.next().done) runs++;
  }).toThrow('No set-up of up to 16 replicas');
  expect(runs).toBeLessThan(60);
});

test('a damaged exercise is refused by name', () => {
  expect(() => teamExercise({ ...challenge, reference: { replicas: 'two' } })).toThrow('is damaged');
});
