// A scenario's parts, in words.
import { describeHardware, describeSettings } from '#advice/set-up-words.ts';
import type { Scenario } from '#engine/scenario.ts';
import { modelNamed } from '#engine/server/deployment.ts';
import type { Server } from '#engine/server/schema.ts';
import { TARGET_NAMES, targetsOf } from '#engine/stats/targets.ts';
import type { Length } from '#engine/traffic/schema.ts';
import { formatCount, formatMs, formatNumber } from '#text/format.ts';
import { FIELDS, type Value } from './fields.ts';

const SCHEDULERS = { vllm: 'vLLM', tgi: 'TGI', static: 'static batches' };
/** The fields that describeServer spells out. */
const DESCRIBED = [
  'kind',
  'model',
  'gpu',
  'gpuCount',
  'replicas',
  'weights',
  'kvCache',
  'maxSeqs',
  'maxBatchedTokens',
  'slots',
  'paramsB',
].map((name) => `server.${name}`);

export const describeServer = (server: Server): string =>
  server.kind === 'slots'
    ? `${server.replicas} × ${formatCount(server.slots, 'slot')}, ${server.paramsB}B`
    : `${modelNamed(server.model).name} on ${SCHEDULERS[server.kind]}, ${describeHardware(server)}, ${describeSettings(server)}`;

export const describeValue = (value: Value): string =>
  typeof value === 'boolean'
    ? value
      ? 'on'
      : 'off'
    : typeof value === 'number'
      ? formatNumber(value, 3)
      : (value ?? 'none');

export const isCalibrated = (server: { kind: string; efficiency?: object }): boolean =>
  Object.keys(server.efficiency ?? {}).length > 0;

/** Each of a scenario's other server, fleet and client settings in which any of `others` differs from it. */
export function describeDifferences(scenario: Scenario, others: Scenario[]): string[] {
  const differs = (read: (each: Scenario) => unknown) =>
    others.some((other) => JSON.stringify(read(other)) !== JSON.stringify(read(scenario)));
  const settings = FIELDS.filter(
    ({ id, get, applies }) =>
      /^(server|fleet|clients)\./.test(id) && !DESCRIBED.includes(id) && applies(scenario) && differs(get),
  ).map(({ label, get }) => `${label}: ${describeValue(get(scenario))}`);
  const isFitDifferent = differs(({ server }) => (server.kind === 'slots' ? {} : server.efficiency));
  return [
    ...settings,
    ...(isFitDifferent ? [isCalibrated(scenario.server) ? 'Calibrated' : 'Not calibrated'] : []),
    ...(differs(({ fleet }) => fleet.faults)
      ? [`Faults: ${scenario.fleet.faults.map(({ kind }) => kind).join(', ') || 'none'}`]
      : []),
  ];
}

function describeLength(length: Length): string {
  if (typeof length === 'number') return formatCount(length, 'token');
  switch (length.kind) {
    case 'lognormal':
      return `a median of ${formatCount(length.median, 'token')} (σ ${length.sigma})`;
    case 'exponential':
      return `a mean of ${formatCount(length.mean, 'token')} (exponential)`;
    case 'uniform':
      return `${formatNumber(length.min)} to ${formatCount(length.max, 'token')}`;
    case 'percentiles': {
      const near = (p: number) =>
        length.points.reduce((a, b) => (Math.abs(b[0] - p) < Math.abs(a[0] - p) ? b : a));
      return [...new Set([near(50), near(99)])]
        .map(([p, tokens]) => `${formatCount(tokens, 'token')} at p${p}`)
        .join(' and ');
    }
  }
}

export function describeTraffic({ traffic }: Scenario): string {
  const before =
    traffic.upstreamMs > 0 ? ` Each spends ${formatMs(traffic.upstreamMs)} before the server.` : '';
  if (traffic.kind === 'trace') return `The traffic is a replayed trace.${before}`;
  const load =
    traffic.kind === 'open'
      ? `${formatNumber(traffic.rate, 3)} requests a second${traffic.rateChanges.length > 0 ? ' at first' : ''} (${traffic.arrivals} arrivals) for ${formatMs(1000 * traffic.seconds)}`
      : `${formatCount(traffic.concurrency, 'client')} in a closed loop`;
  const { sharedPrefix } = traffic;
  const shared = sharedPrefix
    ? ` Prompts open with one of ${formatNumber(sharedPrefix.groups)} prefixes of ${formatCount(sharedPrefix.tokens, 'token')}.`
    : '';
  return `The traffic is ${load}. Prompts have ${describeLength(traffic.promptTokens)}; answers have ${describeLength(traffic.outputTokens)}.${shared}${before}`;
}

export function describeTargets(scenario: Scenario): string {
  const targets = targetsOf(scenario).map(([id, ms]) => `${TARGET_NAMES[id]} ${formatMs(ms)}`);
  return targets.length > 0 ? `The targets at p99 are ${targets.join(', ')}.` : '';
}
