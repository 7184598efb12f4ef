import { botOnGpu } from '#content/bot-scenarios.ts';
import { simulate } from '#engine/simulate.ts';
import { replicaHours } from '#engine/stats/cost.ts';
import { goodTest } from '#engine/stats/goodput.ts';
import { record } from '#engine/telemetry/recording.ts';
import { scalarOf } from '#engine/telemetry/scalars.ts';
import type { Panel } from '#text/panel.ts';

const [SECONDS, EVERY_SECONDS, QUIET_RATE, PEAK_RATE] = [1800, 15, 4, 28];
const RACERS = [
  { label: 'GPU utilisation', idea: 'fail', signal: 'gpu-utilisation', target: 0.7 },
  { label: 'waiting', idea: 'wait', signal: 'waiting', target: 5 },
  { label: 'in flight', idea: 'decode', signal: 'in-flight', target: 20 },
] as const;

export const opening = { riseSeconds: 360, coldStartSeconds: 120, seed: 1 };

function race(
  { riseSeconds, coldStartSeconds, seed }: typeof opening,
  { signal, target, ...racer }: (typeof RACERS)[number],
) {
  const rise = [1, 2, 3, 4, 5, 6].map((step) => ({
    atSeconds: 180 + (riseSeconds * (step - 1)) / 5,
    rate: QUIET_RATE + ((PEAK_RATE - QUIET_RATE) * step) / 6,
  }));
  const scenario = botOnGpu(
    { rate: QUIET_RATE, seconds: SECONDS, rateChanges: [...rise, { atSeconds: 1020, rate: QUIET_RATE }] },
    {},
    {
      seed,
      targets: { ttftMs: 1000 },
      fleet: { routing: 'least-load', autoscaler: { signal, target, maxReplicas: 8, coldStartSeconds } },
    },
  );
  const recording = record((observers) => simulate(scenario, observers), SECONDS, EVERY_SECONDS);
  const { run, scrapes } = recording;
  const isGood = goodTest(run);
  return {
    ...racer,
    scenario,
    gpuHours: replicaHours(run),
    lateShare: run.requests.outcome.filter((_, i) => !isGood(i)).length / run.requests.count,
    replicas: scrapes
      .slice(1)
      .map(({ replicas }) => replicas.filter(({ state }) => state === 'ready').length),
    waiting: scalarOf(recording, 'waiting').slice(1),
    arrived: scrapes
      .slice(1)
      .map(({ deliveredAttempts }, i) =>
        Math.round((deliveredAttempts - scrapes[i].deliveredAttempts) / EVERY_SECONDS),
      ),
  };
}

/** The racers arrive one at a time. */
export function* frames(params: typeof opening) {
  const done: ReturnType<typeof race>[] = [];
  const panel = (id: 'replicas' | 'waiting', title: string, reach: number): Panel => ({
    id,
    title,
    reach,
    unit: 'count',
    stepSeconds: EVERY_SECONDS,
    lines: done.map((racer) => ({ idea: racer.idea, values: racer[id] })),
  });
  for (const racer of RACERS.toReversed()) {
    done.unshift(race(params, racer));
    const load: Panel = {
      id: 'load',
      title: 'Load',
      unit: 'rate',
      stepSeconds: EVERY_SECONDS,
      lines: [{ idea: 'muted', values: done[0].arrived }],
    };
    yield {
      scenario: done.at(-1)!.scenario,
      panels: [load, panel('replicas', 'Replicas serving', 8), panel('waiting', 'Waiting', 100)],
      results: RACERS.map(({ label, idea }) => {
        const { gpuHours = 0, lateShare = 0 } = done.find((each) => each.label === label) ?? {};
        return { label, idea, gpuHours, lateShare };
      }),
    };
  }
}
