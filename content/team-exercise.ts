// A team's own scenario and targets, as an exercise.
import { cross } from 'd3-array';
import * as v from 'valibot';
import { expectedRequests } from '#engine/check-scenario.ts';
import { passingStrain } from '#engine/plan.ts';
import { parseScenario, type Scenario } from '#engine/scenario.ts';
import { caveatOf } from '#engine/server/caveat.ts';
import { gpuNamed, modelNamed } from '#engine/server/deployment.ts';
import type { StepServer } from '#engine/server/schema.ts';
import { simulate } from '#engine/simulate.ts';
import { dollarsPerHour } from '#engine/stats/cost.ts';
import { summarize } from '#engine/stats/summary.ts';
import { TARGET_NAMES, targetsOf } from '#engine/stats/targets.ts';
import type { Check, Exercise, Settings } from '#grading/exercise.ts';
import { formatCount, formatDollars, formatMs, formatNumber } from '#text/format.ts';
import { InputError } from '#text/input-error.ts';
import { picker, withinMs } from './controls.ts';

const [MOST_REQUESTS, MOST_REPLICAS] = [20_000, 16];
const PRECISIONS = ['bf16', 'fp8'] as const;
const BATCHES = [4, 16, 64, 256, 1024];
const CHUNKS = [128, 512, 1024, 2048, 8192];
const START: Settings = { replicas: 1, weights: 0, cache: 0, batch: 0, chunk: CHUNKS.length - 1 };

const position = (count: number) => v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(count - 1));
export const challengeSchema = v.object({
  scenario: v.unknown(),
  /** A set-up that passes on the fewest replicas. */
  reference: v.object({
    replicas: position(MOST_REPLICAS + 1),
    weights: position(2),
    cache: position(2),
    batch: position(BATCHES.length),
    chunk: position(CHUNKS.length),
  }),
});
export type Challenge = v.InferOutput<typeof challengeSchema>;

function checked(input: unknown): Scenario & { server: StepServer } {
  const scenario = parseScenario(input);
  if (scenario.server.kind === 'slots')
    throw new InputError('An exercise needs a model on a GPU, not slots.');
  if (targetsOf(scenario).length === 0) throw new InputError('An exercise needs at least one target.');
  if (expectedRequests(scenario.traffic) > MOST_REQUESTS)
    throw new InputError(
      `An exercise may have up to ${formatNumber(MOST_REQUESTS)} requests, so that grading is quick. Shorten the run.`,
    );
  return {
    ...scenario,
    server: scenario.server,
    fleet: {
      ...scenario.fleet,
      autoscaler: null,
      faults: scenario.fleet.faults.filter((fault) => !('replica' in fault)),
    },
  };
}

const withSettings = (
  scenario: ReturnType<typeof checked>,
  { replicas, weights, cache, batch, chunk }: Settings,
) => ({
  ...scenario,
  server: {
    ...scenario.server,
    replicas,
    weights: PRECISIONS[weights],
    kvCache: PRECISIONS[cache],
    maxSeqs: BATCHES[batch],
    maxBatchedTokens: CHUNKS[chunk],
  },
});

function passes(scenario: Scenario): boolean {
  try {
    return passingStrain(scenario) !== null;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Finds the cheapest passing set-up, or throws an InputError if there is none or nothing to find. */
export function challengeFrom(input: unknown, onProgress?: (share: number) => void): Challenge {
  const scenario = checked(input);
  if (passes(withSettings(scenario, START)))
    throw new InputError(
      'One untuned replica already meets these targets, so there is nothing to solve. Tighten them, or raise the load.',
    );
  for (let replicas = 1; replicas <= MOST_REPLICAS; replicas++) {
    onProgress?.(replicas / MOST_REPLICAS);
    for (const [[weights, cache], [batch, chunk]] of cross(
      cross([0, 1], [0, 1]),
      cross([...BATCHES.keys()], [...CHUNKS.keys()]),
    )) {
      const reference = { replicas, weights, cache, batch, chunk };
      if (passes(withSettings(scenario, reference))) return { scenario, reference };
    }
  }
  throw new InputError(
    `No set-up of up to ${MOST_REPLICAS} replicas meets these targets. Loosen them, or choose a faster GPU.`,
  );
}

export function teamExercise({ scenario: input, reference }: Challenge): Exercise {
  const scenario = checked(input);
  const { server } = scenario;
  const targets = targetsOf(scenario);
  const plain = (name: string) => name.replace(/[*`]/g, '');
  const solved = withSettings(scenario, reference).server;
  return {
    title: 'Your team’s own system',
    revision: 1,
    rubric: ['tradeoffs', 'rigour'],
    variant(dice) {
      const practiceSeed = dice.seed();
      return {
        kind: 'tune',
        prompt: `This is your team’s traffic, for ${plain(modelNamed(server.model).name)} on ${server.gpuCount} × ${plain(gpuNamed(server.gpu).name)} a replica. Keep p99 ${targets.map(([id, ms]) => `${TARGET_NAMES[id]} within **${formatMs(ms)}**`).join(' and ')}, on at most **${formatCount(reference.replicas, 'replica')}** (${formatDollars(reference.replicas * dollarsPerHour(server))} an hour).`,
        controls: [
          {
            id: 'replicas',
            label: 'Replicas',
            min: 1,
            max: MOST_REPLICAS + 1,
            step: 1,
            start: START.replicas,
          },
          picker('batch', 'Batch limit', BATCHES),
          picker('chunk', 'Chunk size', CHUNKS, CHUNKS[START.chunk]),
          picker('weights', 'Weights', PRECISIONS),
          picker('cache', 'Cache', PRECISIONS),
        ],
        practiceLabel: `One simulated practice run. ${caveatOf(solved) ?? ''}`,
        check(settings, traffic): Check[] {
          const tuned = withSettings(scenario, settings);
          const cost = {
            label: 'Replicas',
            measured: `${settings.replicas}`,
            target: `at most ${reference.replicas}`,
            met: settings.replicas <= reference.replicas,
            advice: 'It can be done with fewer.',
          };
          const outcome = (measured: string, met: boolean) => ({
            label: 'Targets',
            measured,
            target: 'on the median of five runs',
            met,
            advice: 'Find the phase that misses, and take its lever.',
          });
          if (traffic === 'unseen')
            return [cost, passes(tuned) ? outcome('met', true) : outcome('missed', false)];
          try {
            const summary = summarize(simulate({ ...tuned, seed: practiceSeed }));
            return [
              cost,
              ...targets.map(([id, ms]) =>
                summary[id].p99 === null
                  ? outcome('nobody was answered', false)
                  : withinMs(`p99 ${TARGET_NAMES[id]}`, summary[id].p99, ms, ''),
              ),
            ];
          } catch (error) {
            return [cost, outcome((error as Error).message, false)];
          }
        },
        reference,
        mistakes: [],
        hints: [
          'A batch limit of four leaves most of the GPU idle. Start there.',
          'Then walk chapter 6’s tree: which target misses, and in which phase?',
        ],
        solution: `One set-up that passes: **${formatCount(solved.replicas, 'replica')}, a batch limit of ${solved.maxSeqs}, a chunk of ${solved.maxBatchedTokens}, ${solved.weights} weights and a ${solved.kvCache} cache**.`,
      };
    },
  };
}
