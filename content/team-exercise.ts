// A team's own scenario and targets, as an exercise.
import { cross } from 'd3-array';
import * as v from 'valibot';
import { changesToFixFleet } from '#advice/plan/fixed-fleet.ts';
import { finish, type Search, showing } from '#advice/search.ts';
import { Trial } from '#advice/trial.ts';
import { expectedRequests } from '#engine/check-scenario.ts';
import { parseScenario, type Scenario } from '#engine/scenario.ts';
import { caveatOf } from '#engine/server/caveat.ts';
import { gpuNamed, modelNamed } from '#engine/server/deployment.ts';
import type { StepServer } from '#engine/server/schema.ts';
import { countsToTry } from '#engine/sizing.ts';
import { dollarsPerHour } from '#engine/stats/cost.ts';
import { TARGET_NAMES, targetsOf } from '#engine/stats/targets.ts';
import type { Check, Exercise, Settings } from '#grading/exercise.ts';
import { formatCount, formatDollars, formatMs, formatNumber } from '#text/format.ts';
import { InputError } from '#text/input-error.ts';
import { picker } from './controls.ts';
import { GRADED_ON, targetChecks } from './goals.ts';

const [MOST_REQUESTS, MOST_REPLICAS] = [20_000, 16];
const PRECISIONS = ['bf16', 'fp8'] as const;
const BATCHES = [4, 16, 64, 256, 1024];
const CHUNKS = [128, 512, 1024, 2048, 8192];
/** Positions in those lists, the likeliest to pass first. */
const BATCHING_TO_TRY = cross([3, 2, 4, 1, 0], [1, 2, 3, 4, 0]);
const MOST_ROUNDS = 2 * Math.log2(MOST_REPLICAS);
const START: Settings = { replicas: 1, weights: 0, cache: 0, batch: 0, chunk: CHUNKS.length - 1 };

const position = (count: number) => v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(count - 1));
const challengeSchema = v.object({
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

type Reference = Challenge['reference'];
type Checked = Scenario & { server: StepServer };

function checked(input: unknown): Checked {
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
    fleet: { ...scenario.fleet, ...changesToFixFleet(scenario.fleet) },
  };
}

const withSettings = (scenario: Checked, { replicas, weights, cache, batch, chunk }: Settings) => ({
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

const meets = function* (scenario: Scenario): Search<boolean> {
  return (yield* new Trial(scenario).firstFailure()) === null;
};

/** The first settings that meet on this many replicas, with the fullest of `precisions` that will do. */
function* settingsFor(scenario: Checked, replicas: number, precisions: number[][]): Search<Reference | null> {
  for (const [[weights, cache], [batch, chunk]] of cross(precisions, BATCHING_TO_TRY)) {
    const settings = { replicas, weights, cache, batch, chunk };
    if (yield* meets(withSettings(scenario, settings))) return settings;
  }
  return null;
}

/** Yields the share of the search that is done. */
function* cheapestSettings(scenario: Checked): Generator<number, Reference | null, undefined> {
  let rounds = 0;
  const search = (replicas: number, precisions: number[][]) =>
    showing(settingsFor(scenario, replicas, precisions), () => Math.min(0.95, rounds / MOST_ROUNDS));
  // An fp8 cache only ever helps, and the largest fleet is the quickest way to see that nothing can.
  const leanest = cross([1, 0], [1]);
  if (!(yield* search(MOST_REPLICAS, leanest))) return null;
  const counts = countsToTry(MOST_REPLICAS);
  let step = counts.next();
  for (; !step.done; rounds++) step = counts.next((yield* search(step.value, leanest)) !== null);
  return yield* search(step.value!, cross([0, 1], [0, 1]));
}

/** Finds the cheapest set-up that meets, yielding its progress, or throws an InputError if there is none or nothing to find. */
export function* challengeSteps(input: unknown): Generator<number, Challenge, undefined> {
  const scenario = checked(input);
  if (yield* showing(meets(withSettings(scenario, START)), () => 0))
    throw new InputError(
      'One untuned replica already meets these targets, so there is nothing to solve. Tighten them, or raise the load.',
    );
  const reference = yield* cheapestSettings(scenario);
  if (reference) return { scenario, reference };
  throw new InputError(
    `No set-up of up to ${MOST_REPLICAS} replicas meets these targets. Loosen them, or choose a faster GPU.`,
  );
}

/** A link may be older than the simulator, so its answer is checked, and found again if it no longer meets. */
function referenceNow(scenario: Checked, stored: Reference): Reference | null {
  if (finish(meets(withSettings(scenario, stored)))) return stored;
  return (
    finish(settingsFor(scenario, stored.replicas, cross([0, 1], [0, 1]))) ??
    finish(cheapestSettings(scenario))
  );
}

export function teamExercise(challenge: unknown): Exercise {
  if (!v.is(challengeSchema, challenge))
    throw new InputError('The team’s exercise in this link is damaged. Ask for it again.');
  const { scenario: input, reference: stored } = challenge;
  const scenario = checked(input);
  const { server } = scenario;
  const targets = targetsOf(scenario);
  const plain = (name: string) => name.replace(/[*`]/g, '');
  return {
    title: 'Your team’s own system',
    revision: 2,
    rubric: ['tradeoffs', 'rigour'],
    offersNewNumbers: false,
    variant(dice) {
      const practiceSeed = dice.seed();
      const found = referenceNow(scenario, stored);
      const reference = found ?? stored;
      const solved = withSettings(scenario, reference).server;
      const warning = found
        ? ''
        : ' The simulator has changed since this was set, and **no set-up now meets it**: ask for a new link.';
      return {
        kind: 'tune',
        prompt: `This is your team’s traffic, for ${plain(modelNamed(server.model).name)} on ${server.gpuCount} × ${plain(gpuNamed(server.gpu).name)} a replica. Keep p99 ${targets.map(([id, ms]) => `${TARGET_NAMES[id]} within **${formatMs(ms)}**`).join(' and ')}, on at most **${formatCount(reference.replicas, 'replica')}** (${formatDollars(reference.replicas * dollarsPerHour(server))} an hour). ${GRADED_ON}${warning}`,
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
          const advice = Object.fromEntries(
            targets.map(([id]) => [id, 'Find the phase that misses, and take its lever.']),
          );
          try {
            return [
              cost,
              ...targetChecks(
                traffic === 'unseen' ? tuned : { ...tuned, seed: practiceSeed },
                traffic,
                advice,
              ),
            ];
          } catch (error) {
            if (!(error instanceof InputError)) throw error;
            return [
              cost,
              {
                label: 'Starts',
                measured: error.message,
                target: 'yes',
                met: false,
                advice: 'That set-up cannot run.',
              },
            ];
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
