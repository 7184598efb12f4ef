// What might be changed. Nothing here says what helps: try-levers.ts finds that out by running each one.
import type { Scenario } from '#engine/scenario.ts';
import type { Requests } from '#engine/traffic/requests.ts';
import type { Prices } from '../../plan/choices.ts';
import { clientLevers, trafficLevers } from './callers.ts';
import { fleetLevers } from './fleet.ts';
import type { Lever } from './lever.ts';
import { serverLevers } from './server.ts';

/** `requests` are those of one run of the scenario. */
export const leversFor = (scenario: Scenario, requests: Requests, prices: Prices): Lever[] =>
  [serverLevers, fleetLevers, clientLevers, trafficLevers]
    .flatMap((leversOf) => leversOf(scenario, requests, prices))
    .filter(({ moves }) => moves.length > 0);
