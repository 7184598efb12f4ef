import { serviceRuleMs } from '#engine/napkin/rules.ts';
import type { Scenario, ScenarioInput } from '#engine/scenario.ts';
import { BOT } from './bot.ts';
import { scenarioOf } from './scenario-of.ts';

type OpenTraffic = Extract<ScenarioInput['traffic'], { kind: 'open' }>;

export const botServiceMs = (outputTokens: number = BOT.outputTokens): number =>
  serviceRuleMs(BOT.paramsB, BOT.promptTokens, outputTokens);

export function botOnSlots(
  slots: number,
  traffic: Pick<OpenTraffic, 'rate' | 'seconds'> & Partial<OpenTraffic>,
  seed = 1,
): Scenario {
  return scenarioOf({
    seed,
    traffic: { kind: 'open', promptTokens: BOT.promptTokens, outputTokens: BOT.outputTokens, ...traffic },
    server: { kind: 'slots', slots, paramsB: BOT.paramsB },
  });
}
