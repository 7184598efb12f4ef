// The cheapest set-up that meets a scenario's targets, for each GPU and precision.
import { ascending, cross, max } from 'd3-array';
import { withDefaults } from '#engine/defaults.ts';
import { KV_BYTES, type KvCache, WEIGHT_BYTES, type Weights } from '#engine/hardware/precisions.ts';
import type { Scenario, ScenarioInput } from '#engine/scenario.ts';
import type { StepServer } from '#engine/server/schema.ts';
import { countsToTry } from '#engine/sizing.ts';
import { dollarsPerHour } from '#engine/stats/cost.ts';
import { targetsOf, worstShareOfLimit } from '#engine/stats/targets.ts';
import { InputError } from '#text/input-error.ts';
import { type Changes, withChanges } from '../changes.ts';
import { type Search, showing } from '../search.ts';
import { type Batching, Tuner, USUAL_BATCH } from '../tune.ts';
import { type PlanChoices, type PricedGpu, pricedGpus } from './choices.ts';
import { changesToFixFleet } from './fixed-fleet.ts';

const GPUS_IN_A_REPLICA = [1, 2, 4, 8];
const ROOMY_SHARE = 0.8;
const [NARROW_SHARE, MOST_NARROW_MISSES] = [1.1, 8];

export interface SetUp {
  /** To the scenario that was planned from. */
  changes: Changes;
  server: StepServer;
  dollarsPerHour: number;
  /** In the worst of the judged runs. */
  shareOfTarget: number;
}

type Hardware = PricedGpu & Pick<StepServer, 'weights' | 'kvCache' | 'gpuCount' | 'replicas'>;

interface Found {
  hardware: Hardware;
  tuner: Tuner;
  batching: Batching;
}

interface Tried {
  found: Found | null;
  isNarrowMiss: boolean;
}

export class Planner {
  tooClose: Plan['tooClose'] = null;
  private readonly input: ScenarioInput;
  private readonly base: StepServer;
  private readonly fleet: Changes['fleet'];
  private readonly suspects = [0];
  private leastDollarsPerHour = Infinity;
  private lastFound: Batching;

  constructor(input: ScenarioInput, { fleet }: Scenario, base: StepServer) {
    this.input = input;
    this.base = base;
    this.fleet = changesToFixFleet(fleet);
    this.lastFound = { maxSeqs: USUAL_BATCH, maxBatchedTokens: 1024 };
  }

  private changesFor(hardware: Hardware, batching?: Batching): Changes {
    const { base } = this;
    const hasSamePool = (['gpu', 'gpuCount', 'weights', 'kvCache'] as const).every(
      (name) => hardware[name] === base[name],
    );
    return {
      server: { ...hardware, ...batching, kvTokens: hasSamePool ? base.kvTokens : null },
      fleet: this.fleet,
    };
  }

  private *tune(hardware: Hardware): Search<Tried> {
    const tuner = new Tuner(withChanges(this.input, this.changesFor(hardware)), this.suspects);
    const batching = yield* tuner.find([this.lastFound]);
    if (batching) this.lastFound = batching;
    else {
      const { server } = tuner.trialOf(this.lastFound).scenario as { server: StepServer };
      const price = server.replicas * dollarsPerHour(server);
      const isCheapest =
        price < Math.min(this.leastDollarsPerHour, this.tooClose?.dollarsPerHour ?? Infinity);
      if (isCheapest && (yield* tuner.isTooClose()))
        this.tooClose = { server, dollarsPerHour: Number(price.toFixed(2)) };
    }
    return {
      found: batching && { hardware, tuner, batching },
      isNarrowMiss: tuner.narrowestMiss < NARROW_SHARE,
    };
  }

  /** A smaller cache entry helps, so a fuller one is tried only where luck could make up the difference. */
  private *tuneAny(hardware: Omit<Hardware, 'kvCache'>, leanestFirst: KvCache[]): Search<Tried> {
    for (const [place, kvCache] of leanestFirst.entries()) {
      const tried = yield* this.tune({ ...hardware, kvCache });
      if (tried.found) return tried;
      if (!tried.isNarrowMiss) return { found: null, isNarrowMiss: place > 0 };
    }
    return { found: null, isNarrowMiss: true };
  }

  /** The fewest replicas that meet, up to `most`. */
  private *fewest(
    hardware: Omit<Hardware, 'replicas' | 'kvCache'>,
    caches: KvCache[],
    most: number,
  ): Search<Found | null> {
    const tried = new Map<number, Tried>();
    const tune = (replicas: number) => this.tuneAny({ ...hardware, replicas }, caches);
    function* on(replicas: number): Search<Tried> {
      if (!tried.has(replicas)) tried.set(replicas, yield* tune(replicas));
      return tried.get(replicas)!;
    }
    // The largest fleet is the quickest way to rule a size of replica out.
    let least = most + 1;
    if ((yield* on(most)).found) {
      const counts = countsToTry(most);
      let step = counts.next();
      while (!step.done) step = counts.next((yield* on(step.value)).found !== null);
      least = step.value!;
    }
    // Where more replicas hardly help, luck can fail a fleet and pass a smaller one.
    for (let replicas = least - 1; replicas >= Math.max(1, least - MOST_NARROW_MISSES); replicas--) {
      const { found, isNarrowMiss } = yield* on(replicas);
      if (found) least = replicas;
      else if (!isNarrowMiss) break;
    }
    return tried.get(least)?.found ?? null;
  }

  *cheapest(
    gpu: PricedGpu,
    weights: Weights,
    { caches, mostGpus }: Pick<PlanChoices, 'caches' | 'mostGpus'>,
  ): Search<SetUp | null> {
    const leanestFirst = caches.toSorted((a, b) => KV_BYTES[a] - KV_BYTES[b]);
    let best: Found | null = null;
    for (const gpuCount of new Set([...GPUS_IN_A_REPLICA, this.base.gpuCount])) {
      const affordable: number = best ? best.hardware.gpuCount * best.hardware.replicas - 1 : mostGpus;
      const most = Math.floor(affordable / gpuCount);
      if (most > 0) best = (yield* this.fewest({ ...gpu, weights, gpuCount }, leanestFirst, most)) ?? best;
    }
    if (!best) return null;
    let setUp = yield* this.setUpOf(best);
    // At the same price, the cache that costs no quality, unless it leaves too little room.
    for (const kvCache of leanestFirst.slice(1 + leanestFirst.indexOf(best.hardware.kvCache))) {
      const { found } = yield* this.tune({ ...best.hardware, kvCache });
      const other = found && (yield* this.setUpOf(found));
      if (other && other.shareOfTarget <= Math.max(ROOMY_SHARE, setUp.shareOfTarget)) setUp = other;
    }
    this.leastDollarsPerHour = Math.min(this.leastDollarsPerHour, setUp.dollarsPerHour);
    return setUp;
  }

  private *setUpOf({ hardware, tuner, batching: first }: Found): Search<SetUp> {
    const batching = yield* tuner.widenMargin(first);
    const trial = tuner.trialOf(batching);
    const { figures } = (yield* trial.judged())!;
    return {
      changes: this.changesFor(hardware, batching),
      server: trial.scenario.server as StepServer,
      dollarsPerHour: trial.dollarsPerHour!,
      shareOfTarget: max(figures, worstShareOfLimit)!,
    };
  }
}

const precisionBytes = ({ weights, kvCache }: { weights: Weights; kvCache: KvCache }) =>
  2 * WEIGHT_BYTES[weights] + KV_BYTES[kvCache];

/** Cheapest first. At one price, the fuller precision and then the wider margin. */
const inOrder = (setUps: SetUp[]) =>
  setUps.toSorted(
    (a, b) =>
      ascending(a.dollarsPerHour, b.dollarsPerHour) ||
      precisionBytes(b.server) - precisionBytes(a.server) ||
      a.shareOfTarget - b.shareOfTarget,
  );

export interface Plan {
  setUps: SetUp[];
  /** The cheapest hardware met on the way that holds in some runs but not in all. */
  tooClose: Pick<SetUp, 'server' | 'dollarsPerHour'> | null;
  /** Pairs of a GPU and a precision. */
  searched: number;
  toSearch: number;
}

/** Yields the plan so far after every run. `input` must already have passed the schema. */
export function* planFor(input: ScenarioInput, choices: PlanChoices): Generator<Plan, void, undefined> {
  const scenario = withDefaults(input);
  const { server, traffic } = scenario;
  if (server.kind === 'slots' || traffic.kind === 'closed')
    throw new InputError('A plan needs a model on a GPU, and open or recorded traffic');
  if (targetsOf(scenario).length === 0) throw new InputError('Set at least one target to plan against');
  const pairs = cross(pricedGpus(server, choices), choices.weights);
  if (pairs.length === 0 || choices.caches.length === 0)
    throw new InputError('Choose at least one GPU, one kind of weights and one kind of cache to try');

  const planner = new Planner(input, scenario, server);
  let plan: Plan = { setUps: [], tooClose: null, searched: 0, toSearch: pairs.length };
  for (const [gpu, weights] of pairs) {
    const setUp = yield* showing(planner.cheapest(gpu, weights, choices), () => plan);
    plan = {
      ...plan,
      tooClose: planner.tooClose,
      searched: plan.searched + 1,
      setUps: inOrder([...plan.setUps, ...(setUp ? [setUp] : [])]),
    };
  }
  yield plan;
}
