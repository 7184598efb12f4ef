import { mean } from 'd3-array';
import accuracy from '#content/accuracy.json' with { type: 'json' };
import { type PlanChoices, USUAL_CHOICES } from '#advice/plan/choices.ts';
import { mostLoadOf } from '#advice/plan/most-load.ts';
import { type Plan, planFor, type SetUp } from '#advice/plan/plan.ts';
import { showing } from '#advice/search.ts';
import { describeHardware } from '#advice/set-up-words.ts';
import { Trial } from '#advice/trial.ts';
import { whyBeyondReach } from '#advice/verdict/beyond-reach.ts';
import { withDefaults } from '#engine/defaults.ts';
import type { Scenario, ScenarioInput } from '#engine/scenario.ts';
import { caveatOf } from '#engine/server/caveat.ts';
import { createRequests } from '#engine/traffic/requests.ts';
import { formatCount, formatDollars, formatFigure, formatRate } from '#text/format.ts';
import { inputOf, type Lab, scenarioIn } from './lab.ts';

/** With no lab there is nothing to do, which is how a search is cancelled. */
export const opening = { lab: null as Lab | null, choices: USUAL_CHOICES };

/** The median error in time per token, given only where measurements stand behind the set-up. */
function withError(setUp: SetUp, meanPromptTokens: number | undefined, hasPrefixes: boolean) {
  const { gpu, weights } = setUp.server;
  const caveat = caveatOf(setUp.server, {
    meanPromptTokens,
    hasPrefixHits: hasPrefixes && setUp.server.prefixCaching,
  });
  const measured = accuracy.byGpu.find(({ label }) => label === `${gpu} ${weights}`);
  return { ...setUp, caveat, errorShare: caveat === null && measured ? measured.median : null };
}

function* whyNothingMeets(input: ScenarioInput, { mostGpus }: PlanChoices) {
  const trial = new Trial(input);
  const judged = yield* trial.judged();
  const limit = judged && (yield* whyBeyondReach(input, trial.scenario, judged));
  return `No set-up of up to ${formatCount(mostGpus, 'GPU')} meets the targets. ${limit ?? 'Allow more GPUs or smaller weights, or loosen a target.'}`;
}

/** Yields the plan so far after every run, and returns it with its conclusion. */
export function* reportPlan(input: ScenarioInput, choices: PlanChoices) {
  const { promptTokens, prefixes } = createRequests(withDefaults(input));
  const meanPromptTokens = mean(promptTokens);
  const reportOf = ({ setUps, searched, toSearch }: Plan) => ({
    setUps: setUps.map((setUp) => withError(setUp, meanPromptTokens, prefixes !== null)),
    progress: searched / (toSearch + 1),
    conclusion: '',
  });
  let plan: Plan = { setUps: [], tooClose: null, searched: 0, toSearch: 0 };
  let report = reportOf(plan);
  for (const soFar of planFor(input, choices))
    yield soFar === plan ? report : (report = reportOf((plan = soFar)));
  const {
    setUps: [cheapest],
    tooClose,
  } = plan;
  const found = cheapest
    ? `The cheapest is ${formatDollars(cheapest.dollarsPerHour)} an hour.`
    : yield* showing(whyNothingMeets(input, choices), () => report);
  const nearly =
    tooClose && tooClose.dollarsPerHour < (cheapest?.dollarsPerHour ?? Infinity)
      ? ` For ${formatDollars(tooClose.dollarsPerHour)}, ${describeHardware(tooClose.server)} with ${tooClose.server.weights} weights is too close to call.`
      : '';
  return { ...report, conclusion: found + nearly };
}

function describeMostLoad(scenario: Scenario): string {
  if (new Trial(scenario).problem !== null) return '';
  const { factor, isCeiling } = mostLoadOf(scenario);
  const { traffic } = scenario;
  if (factor === 0)
    return 'The set-up that you planned from does not meet its targets even at a thirtieth of this load.';
  const load =
    traffic.kind === 'open' && traffic.rateChanges.length === 0
      ? formatRate(Number((factor * traffic.rate).toPrecision(2)))
      : `${formatFigure(Number(factor.toPrecision(2)))} times this load`;
  return `The set-up that you planned from carries ${isCeiling ? 'at least' : 'about'} ${load}.`;
}

export async function* frames({ lab, choices }: typeof opening) {
  if (!lab) return;
  const scenario = await scenarioIn(lab, { mustFit: false });
  const report = yield* reportPlan(inputOf(lab, scenario), choices);
  yield report;
  yield { ...report, conclusion: `${report.conclusion} ${describeMostLoad(scenario)}`.trim(), progress: 1 };
}
