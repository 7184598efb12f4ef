// Whether a missed figure is out of any server's reach: it is, if it still misses on hardware that nobody would pay for.
import { cross, mean, min } from 'd3-array';
import { MAX_CLOSED_LOOP_REPLICAS, MAX_CONCURRENCY, MAX_REPLICAS } from '#engine/limits.ts';
import type { Scenario, ScenarioInput } from '#engine/scenario.ts';
import { askedTokens, statedContextTokens } from '#engine/server/context-limit.ts';
import { modelNamed } from '#engine/server/deployment.ts';
import type { FigureId } from '#engine/stats/targets.ts';
import { createRequests } from '#engine/traffic/requests.ts';
import { formatMs, formatPercent, listed } from '#text/format.ts';
import { type Changes, withChanges } from '../changes.ts';
import type { Search } from '../search.ts';
import { type Judged, Trial } from '../trial.ts';
import { byFigure, type Figure, missesIn, worstShareOf } from './misses.ts';
import { FIGURE_NAMES, formatValue } from './wording.ts';

/** One for first tokens, one for even gaps, and one for whole answers. */
const FASTEST = [
  { weights: 'fp8', maxBatchedTokens: 32_768, speculation: null },
  { weights: 'int4', maxBatchedTokens: 64, speculation: null },
  { weights: 'fp8', maxBatchedTokens: 2048, speculation: { drafts: 5, acceptance: 0.7 } },
] as const;

function lavishChanges({ server, fleet, traffic }: Scenario): Changes[] {
  const open = { autoscaler: null, maxConcurrent: null, maxPromptTokens: null };
  if (server.kind === 'slots') return [{ server: { slots: MAX_CONCURRENCY }, fleet: open }];
  const most = traffic.kind === 'closed' ? MAX_CLOSED_LOOP_REPLICAS : MAX_REPLICAS;
  const replicas = Math.min(most, Math.max(64, 16 * (fleet.autoscaler?.maxReplicas ?? server.replicas)));
  return cross([8, 4, 2, 1], FASTEST, (gpuCount, settings) => ({
    server: {
      kind: 'vllm',
      gpu: 'b200',
      gpuCount,
      replicas,
      kvCache: 'fp8',
      maxSeqs: 1024,
      memoryShare: 0.9,
      prefixCaching: true,
      kvTokens: null,
      maxContextTokens:
        statedContextTokens(server) < (modelNamed(server.model).contextTokens ?? Infinity)
          ? null
          : server.maxContextTokens,
      ...settings,
    },
    fleet: { ...open, routing: 'prefix-affinity' },
  }));
}

/** The missed figures that no such server brings within their limits in any run, each at the best that was seen. */
function* beyondReach(input: ScenarioInput, scenario: Scenario, missed: FigureId[]): Search<Figure[]> {
  const best = new Map<FigureId, Figure>();
  const unreached = () => [...best.values()].filter(({ missedRuns, values }) => missedRuns === values.length);
  for (const changes of lavishChanges(scenario)) {
    const judged = yield* new Trial(withChanges(input, changes)).judged();
    for (const figure of judged ? byFigure(judged.figures) : []) {
      const known = best.get(figure.id);
      const isBetter =
        !known || (figure.missedRuns - known.missedRuns || worstShareOf(figure) - worstShareOf(known)) < 0;
      if (missed.includes(figure.id) && isBetter) best.set(figure.id, figure);
    }
    if (judged && unreached().length === 0) break;
  }
  return unreached();
}

/** The share of requests that pass the longest context that the model, or the limit that was set, allows. */
function tooLongShare(scenario: Scenario): number {
  const { server, traffic } = scenario;
  if (server.kind === 'slots') return 0;
  const longest = Math.max(statedContextTokens(server), modelNamed(server.model).contextTokens ?? Infinity);
  const { promptTokens, outputTokens } = createRequests(scenario);
  return (
    mean(promptTokens, (tokens, i) =>
      Number(askedTokens(tokens, outputTokens[i], traffic.maxTokens) > longest),
    ) ?? 0
  );
}

function whyUnreachable(figure: Figure, scenario: Scenario): string {
  const { traffic, fleet, server } = scenario;
  const { id, limit, values } = figure;
  if ((id === 'ttftMs' || id === 'e2eMs') && traffic.upstreamMs >= limit)
    return `requests spend ${formatMs(traffic.upstreamMs)} before they reach it`;
  if (id === 'unansweredShare') {
    const tooLong = tooLongShare(scenario);
    const causes = [
      ...(fleet.streamFailureShare > limit
        ? [`${formatPercent(fleet.streamFailureShare, 1)} of streams break whatever it does`]
        : []),
      ...(tooLong > limit
        ? [`${formatPercent(tooLong, 1)} of requests ask for more than the model’s context`]
        : []),
    ];
    if (causes.length > 0) return listed(causes);
  }
  const lavish = server.kind === 'slots' ? 'a slot for every request' : 'dozens of replicas on B200s';
  return `even with ${lavish}, ${FIGURE_NAMES[id]} is ${formatValue(figure, min(values)!)} at best`;
}

/** A sentence if no server can meet the targets that `judged` missed, or else null. */
export function* whyBeyondReach(
  input: ScenarioInput,
  scenario: Scenario,
  { figures }: Judged,
): Search<string | null> {
  const unreached = yield* beyondReach(
    input,
    scenario,
    missesIn(figures).map(({ id }) => id),
  );
  const reasons = new Set(unreached.map((figure) => whyUnreachable(figure, scenario)));
  return reasons.size > 0 ? `No server setting can meet this: ${listed([...reasons])}.` : null;
}
