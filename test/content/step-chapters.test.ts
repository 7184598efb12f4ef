import { mean } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { botOnGpu } from '#content/bot-scenarios.ts';
import { caseScenario } from '#content/cases.ts';
import { facts as memoryFacts } from '#content/chapters/kv-cache.facts.ts';
import { facts as leverFacts } from '#content/chapters/throughput-levers.facts.ts';
import { dealExercise } from '#content/exercises.ts';
import { diagnose } from '#engine/napkin/diagnosis.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import { intervalOf, overSeeds } from '#engine/stats/seeds.ts';
import { symptomsOf } from '#engine/stats/symptoms.ts';
import { grade } from '#grading/grade.ts';
import { settle } from '#views/index.ts';
import { answersTo } from '../support/answers.ts';
import { expectNear, seeds } from '../support/runs.ts';

const SEEDS = 20;
const across = (scenario, metric, statistic = 'p99') =>
  intervalOf(overSeeds(scenario, SEEDS, (run) => spreadOf(run, metric)[statistic]));

describe('slots cost memory', () => {
  test('equal lengths hide static batching’s waste', async () => {
    const slowdowns = (lengths) =>
      Promise.all(
        seeds(SEEDS).map((seed) =>
          settle('batching', { lengths, seed }).then(
            ({ frame }) => frame.fixed.durationMs / frame.continuous.durationMs,
          ),
        ),
      );
    expect(Math.max(...(await slowdowns('equal')))).toBeLessThan(1.01);
    expect(Math.min(...(await slowdowns('varied')))).toBeGreaterThan(1.2);
  });

  test('the promise breaks near a sixth of capacity with almost no queue, and fp8 or a second GPU carries 6/s', () => {
    const at = (rate, server) => botOnGpu({ rate, seconds: 600 }, server);
    expectNear(memoryFacts.capacity / memoryFacts.breaksAt, 6, 0.1);
    expect(across(at(2.5), 'e2eMs').high).toBeLessThan(2000);
    expect(across(at(6), 'e2eMs').low).toBeGreaterThan(2000);
    expect(across(at(6), 'queueMs').high).toBeLessThan(100);
    for (const server of [{ weights: 'fp8' }, { gpuCount: 2 }])
      expect(across(at(6, server), 'e2eMs').high).toBeLessThan(2000);
    expect(memoryFacts.idleVariedP99Ms).toBeGreaterThan(2000);
  });

  test('a full cache preempts in vLLM and not in TGI, which runs fewer at once', async () => {
    const [vllm, tgi] = await Promise.all(
      ['vllm', 'tgi'].map(async (kind) => (await settle('pressure', { kind })).frame),
    );
    const preemptions = ({ scenario }) => overSeeds(scenario, SEEDS, (run) => run.preemptions);
    expect(intervalOf(preemptions(vllm)).median).toBeGreaterThan(0);
    expect(Math.max(...preemptions(tgi))).toBe(0);
    expect(tgi.mostRunning).toBeLessThan(vllm.mostRunning);
  });
});

describe('more from the same GPU', () => {
  const ratios = (rate, promptTokens, acceptance) => {
    const [plain, drafted] = [null, { drafts: 5, acceptance }].map((speculation) =>
      overSeeds(
        botOnGpu({ rate, seconds: 60, promptTokens }, { speculation }),
        SEEDS,
        (run) => spreadOf(run, 'e2eMs').p50,
      ),
    );
    return drafted.map((ms, i) => ms / plain[i]);
  };

  test('speculation helps at low load, and hurts once verification is limited by arithmetic', () => {
    expectNear(mean(ratios(1, 200, 0.5)), 0.64, 0.05);
    expect(Math.min(...ratios(50, 200, 0.5))).toBeGreaterThan(2);
  });

  test('at 0.7 it helps the bot at every load', () => {
    for (const rate of [1, 10, 17, 40]) expect(Math.max(...ratios(rate, 1500, 0.7))).toBeLessThan(1);
  });

  test('fp8 carries more than int4, and a split more than two replicas', () => {
    expect(leverFacts.fp8).toBeGreaterThan(1.1 * leverFacts.int4);
    expect(leverFacts.split).toBeGreaterThan(3 * leverFacts.plain);
    expect(Math.ceil(15 / leverFacts.plain)).toBe(6);
  });

  test('a fleet sized on the napkin holds, and an early slip is charged once and then seen to fail', async () => {
    for (const seed of seeds(8)) {
      const { variant } = await dealExercise('size-a-fleet', seed);
      expect(grade(variant, answersTo(variant).right).details.every(({ met }) => met)).toBe(true);
      const slipped = { seconds: variant.parts({})[0].value / 2 };
      const answer = Object.fromEntries(
        variant.parts(slipped).map(({ id, value }) => [id, `${slipped[id] ?? value}`]),
      );
      const verdict = grade(variant, answer);
      expect(verdict).toMatchObject({ status: 'wrong', credit: 0.8 });
      expect(verdict.details.at(-1).met).toBe(false);
    }
  });
});

describe('the latency budget', () => {
  const itl = (id, levers) => across(caseScenario(id, levers), 'itlMs');
  const ttft = (id, levers) => across(caseScenario(id, levers), 'ttftMs');

  test('the worked case walks from about 80 ms to a pass, and a smaller batch breaks TTFT', () => {
    expectNear(itl('worked').median, 80, 0.06);
    expect(ttft('worked').high).toBeLessThan(500);
    expect(ttft('worked', { maxSeqs: 16 }).low).toBeGreaterThan(5000);
    expectNear(itl('worked', { kvCache: 'fp8' }).median, 74, 0.06);
    expectNear(itl('worked', { weights: 'int8' }).median, 61, 0.06);
    expect(itl('worked', { weights: 'int8', kvCache: 'fp8' }).low).toBeGreaterThan(50);
    expect(itl('worked', { weights: 'int4', kvCache: 'fp8' }).high).toBeLessThan(50);
  });

  test('its median was fine all along, and a chunk of 256 meets both budgets', () => {
    expect(across(caseScenario('worked'), 'itlMs', 'p50').high).toBeLessThan(25);
    expect(itl('worked', { maxBatchedTokens: 256 }).high).toBeLessThan(50);
    expect(ttft('worked', { maxBatchedTokens: 256 }).high).toBeLessThan(500);
  });

  test('decode levers only dent a stall, and chunk size does nothing for slow decode', () => {
    expect(itl('stall', { weights: 'int4', kvCache: 'fp8' }).low).toBeGreaterThan(0.8 * itl('stall').median);
    expectNear(itl('decode', { maxBatchedTokens: 256 }).median, itl('decode').median, 0.02);
    expect(itl('decode', { kvCache: 'fp8' }).high).toBeLessThan(30);
  });

  test.each(
    Object.entries({
      worked: 'stall',
      stall: 'stall',
      decode: 'decode',
      capped: 'capacity',
      full: 'memory',
      long: 'prefill',
    }),
  )('the tree reads the case “%s” as %s', (id, cause) => {
    const found = overSeeds(caseScenario(id), SEEDS, (run) => diagnose(symptomsOf(run)).join());
    expect(found[0]).toBe(cause);
    expect(found.filter((each) => each === cause).length).toBeGreaterThanOrEqual(0.8 * SEEDS);
  });
});
