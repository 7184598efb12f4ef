// What might be changed. Nothing here says what helps: try-levers.ts finds that out by running each one.
import type { Scenario } from '#engine/scenario.ts';
import type { Requests } from '#engine/traffic/requests.ts';
import { clientLevers, trafficLevers } from './callers.ts';
import { fleetLevers } from './fleet.ts';
import type { Lever } from './lever.ts';
import { serverLevers } from './server.ts';

/** `requests` are those of one run of the scenario. */
export const leversFor = (scenario: Scenario, requests: Requests): Lever[] =>
  [serverLevers, fleetLevers, clientLevers, trafficLevers]
    .flatMap((leversOf) => leversOf(scenario, requests))
    .filter(({ moves }) => moves.length > 0);
