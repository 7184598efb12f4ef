import { InputError } from '#text/input-error.ts';
import { MAX_SEED } from './limits.ts';
import type { Scenario } from './scenario.ts';
import type { StepServer } from './server/schema.ts';
import { simulate } from './simulate.ts';
import { dollarsPerHour } from './stats/cost.ts';
import { strainOf } from './stats/targets.ts';

export const PLAN_SEEDS = 5;

export interface Option {
  server: StepServer;
  dollarsPerHour: number;
  /** The median over seeds: see strainOf. */
  strain: number;
}

/** The median strain if it passes, else null. It stops as soon as most seeds have failed. */
export function passingStrain(scenario: Scenario): number | null {
  const passing: number[] = [];
  const majority = Math.ceil(PLAN_SEEDS / 2);
  for (let tried = 0; tried < PLAN_SEEDS; tried++) {
    const strain = strainOf(simulate({ ...scenario, seed: (scenario.seed + tried) % (MAX_SEED + 1) }));
    if (strain <= 1) passing.push(strain);
    if (tried + 1 - passing.length === majority) return null;
  }
  return passing.sort((a, b) => a - b)[majority - 1];
}

/** One result for each server: null where it misses the targets, or cannot hold the model or a request. */
export function* tryServers(scenario: Scenario, servers: StepServer[]): Generator<Option | null> {
  for (const server of servers) {
    let strain = null;
    try {
      strain = passingStrain({ ...scenario, server });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    yield strain === null
      ? null
      : { server, strain, dollarsPerHour: Number((server.replicas * dollarsPerHour(server)).toFixed(4)) };
  }
}

/** Cheapest first, each faster than all before it. */
export function frontierOf(options: Option[]): Option[] {
  let best = Infinity;
  return options
    .toSorted((a, b) => a.dollarsPerHour - b.dollarsPerHour || a.strain - b.strain)
    .filter(({ strain }) => strain < best && (best = strain) >= 0);
}
