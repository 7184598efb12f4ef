import { serviceRuleMs } from '#engine/napkin/rules.ts';
import { parseScenario, type Scenario, type ScenarioInput } from '#engine/scenario.ts';
import { BOT } from './bot.ts';

type OpenTraffic = Extract<ScenarioInput['traffic'], { kind: 'open' }>;

export const botServiceMs = (outputTokens: number = BOT.outputTokens): number =>
  serviceRuleMs(BOT.paramsB, BOT.promptTokens, outputTokens);

export function botOnSlots(
  slots: number,
  traffic: Pick<OpenTraffic, 'rate' | 'seconds'> & Partial<OpenTraffic>,
  seed = 1,
): Scenario {
  return parseScenario({
    seed,
    traffic: { kind: 'open', promptTokens: BOT.promptTokens, outputTokens: BOT.outputTokens, ...traffic },
    server: { kind: 'slots', slots, paramsB: BOT.paramsB },
  });
}
