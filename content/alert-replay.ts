import { simulate } from '#engine/simulate.ts';
import { ALERT_SIGNALS, type AlertSignalId, firings, type Rule } from '#engine/telemetry/alerts.ts';
import { record } from '#engine/telemetry/recording.ts';
import { diceFor } from '#grading/dice.ts';
import { botOnGpu, lognormal } from './bot-scenarios.ts';

export const EVERY_SECONDS = 15;
const [RECOVERY_SECONDS, QUIET_SECONDS] = [420, 120];
const RATE = 3;

const INCIDENT_NAMES = {
  traffic: 'the extra traffic',
  memory: 'the longer answers',
  clocks: 'the slow card',
};

/** How long each kind of trouble lasts. Rushes of users and dips in the clock are the blips. */
export interface ReplayShape {
  incidentSeconds: number;
  rushSeconds: number;
  dipSeconds: number;
  blips: number;
}

/** Three incidents and some blips, in a new order for each seed. */
export function replayOf({ incidentSeconds, rushSeconds, dipSeconds, blips }: ReplayShape, seed: number) {
  const episodeSeconds = incidentSeconds + RECOVERY_SECONDS + QUIET_SECONDS;
  const episodes = diceFor(seed)
    .shuffle([
      'traffic',
      'memory',
      'clocks',
      ...(['rush', 'dip', 'rush', 'dip'] as const).slice(0, blips),
    ] as const)
    .map((kind, i) => ({ kind, atSeconds: 90 + i * episodeSeconds }));
  const seconds = episodes.length * episodeSeconds;
  const scenario = botOnGpu(
    {
      rate: RATE,
      seconds,
      // Trimmed so that a longer answer still fits the model's 4,096 tokens.
      promptTokens: { ...lognormal(700, 0.4), max: 1590 },
      outputTokens: { ...lognormal(300, 0.4), max: 1000 },
      rateChanges: episodes.flatMap(({ kind, atSeconds }) =>
        kind === 'traffic' || kind === 'rush'
          ? [
              { atSeconds, rate: kind === 'rush' ? 14 : 7.5 },
              { atSeconds: atSeconds + (kind === 'rush' ? rushSeconds : incidentSeconds), rate: RATE },
            ]
          : [],
      ),
    },
    { model: 'llama-2-13b' },
    {
      seed,
      clients: { timeoutMs: 60_000 },
      fleet: {
        faults: episodes.flatMap(({ kind, atSeconds }): ReturnType<typeof botOnGpu>['fleet']['faults'] => {
          if (kind === 'memory')
            return [{ kind: 'longer-answers', atSeconds, seconds: incidentSeconds, factor: 2.5 }];
          return kind === 'clocks' || kind === 'dip'
            ? [
                {
                  kind: 'slow-clocks',
                  atSeconds,
                  seconds: kind === 'dip' ? dipSeconds : incidentSeconds,
                  clockShare: 0.55,
                },
              ]
            : [];
        }),
      },
    },
  );
  const recording = record((observers) => simulate(scenario, observers), seconds, EVERY_SECONDS);
  return {
    values: Object.fromEntries(
      Object.entries(ALERT_SIGNALS).map(([id, { values }]) => [id, values(recording)]),
    ) as Record<AlertSignalId, number[]>,
    incidents: episodes.flatMap(({ kind, atSeconds }) =>
      kind === 'rush' || kind === 'dip'
        ? []
        : { name: INCIDENT_NAMES[kind], fromSeconds: atSeconds, toSeconds: atSeconds + incidentSeconds },
    ),
  };
}

/** A page is false if it begins outside every incident and its aftermath. */
export function scoreRules(rules: Rule[], { values, incidents }: ReturnType<typeof replayOf>) {
  const pagesSeconds = rules.flatMap((rule) =>
    firings(rule, values[rule.signal], EVERY_SECONDS).map(([fromSeconds]) => fromSeconds),
  );
  const during = ({ fromSeconds, toSeconds }: (typeof incidents)[number], graceSeconds: number) =>
    pagesSeconds.filter((at) => at >= fromSeconds && at <= toSeconds + graceSeconds);
  return {
    detections: incidents.map((incident) => ({
      name: incident.name,
      /** Infinity for an incident that was missed. */
      delaySeconds: Math.min(...during(incident, 0)) - incident.fromSeconds,
    })),
    falsePages:
      pagesSeconds.length - incidents.flatMap((incident) => during(incident, RECOVERY_SECONDS)).length,
  };
}
