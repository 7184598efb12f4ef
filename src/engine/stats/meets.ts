// The one rule for "meets": the verdict, the plan, the sweep and the exercises all ask here.
import type { Scenario } from '../scenario.ts';
import { simulate } from '../simulate.ts';
import { withSeeds } from './seeds.ts';
import { runHolds, tailsOf } from './targets.ts';

/** A set-up that holds in only half of all runs passes five in a row one time in 32. */
export const JUDGED_RUNS = 5;

export type Judgement = 'meets' | 'too close to call' | 'misses';

/** It meets if every run held, and misses if none did. */
export const judgementOf = (held: boolean[]): Judgement =>
  held.every(Boolean) ? 'meets' : held.some(Boolean) ? 'too close to call' : 'misses';

const dependsOnSeed = ({ traffic, server, clients, fleet }: Scenario) =>
  traffic.kind !== 'trace' ||
  (server.kind !== 'slots' && server.speculation !== null) ||
  clients.retries > 0 ||
  fleet.streamFailureShare > 0 ||
  fleet.faults.length > 0;

/** The scenario under its own seed and the next four. A replay that leaves nothing to chance runs once. */
export const judgedScenarios = (scenario: Scenario): Scenario[] =>
  withSeeds(scenario, dependsOnSeed(scenario) ? JUDGED_RUNS : 1);

/** A run holds if each p99 is within its target, and 99% of requests are answered. */
export const judge = (scenario: Scenario) => {
  const figures = judgedScenarios(scenario).map((each) => tailsOf(simulate(each)));
  return { judgement: judgementOf(figures.map(runHolds)), figures };
};
