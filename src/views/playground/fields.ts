// The scenario's fields, as the form and the sweep see them. Lists and custom hardware are edited as JSON.
import { GPUS } from '#engine/hardware/gpus.ts';
import { MODELS } from '#engine/hardware/models.ts';
import type { ScenarioInput } from '#engine/scenario.ts';
import { changeServer } from '#engine/server/change-server.ts';
import type { StepServerInput } from '#engine/server/schema.ts';
import { PRESETS } from '#engine/traffic/presets.ts';

type Tree = Record<string, unknown>;
export type Value = string | number | boolean | null | undefined;

export interface Field {
  id: string;
  label: string;
  group: 'Traffic' | 'Server' | 'Targets at p99' | 'More traffic' | 'More server' | 'Fleet' | 'Clients';
  type: 'whole' | 'number' | 'flag' | 'choice';
  options?: [string, string][];
  applies(scenario: ScenarioInput): boolean;
  get(scenario: ScenarioInput): Value;
  set(scenario: ScenarioInput, value: Value): ScenarioInput;
}

export const getAt = (tree: unknown, path: string): unknown =>
  path.split('.').reduce((node, key) => (node as Tree | undefined)?.[key], tree);

export function setAt<Root>(tree: Root, path: string, value: unknown): Root {
  const [key, ...rest] = path.split('.');
  const copy: Tree = {
    ...(tree as Tree),
    [key]: rest.length > 0 ? setAt((tree as Tree | undefined)?.[key], rest.join('.'), value) : value,
  };
  if (copy[key] === undefined) delete copy[key];
  return copy as Root;
}

const always = () => true;
const isStep = ({ server }: ScenarioInput) => server.kind !== 'slots';
const isSlots = ({ server }: ScenarioInput) => server.kind === 'slots';
const isOpen = ({ traffic }: ScenarioInput) => traffic.kind === 'open';
const isClosed = ({ traffic }: ScenarioInput) => traffic.kind === 'closed';
const isDrawn = ({ traffic }: ScenarioInput) => traffic.kind !== 'trace';
const has = (path: string) => (scenario: ScenarioInput) => Boolean(getAt(scenario, path));
const same = (...names: string[]) => names.map((name): [string, string] => [name, name.replaceAll('-', ' ')]);
const named = (table: Record<string, { name: string; fullName?: string }>) =>
  Object.entries(table).map(([id, { name, fullName }]): [string, string] => [id, fullName ?? name]);

function fieldsIn(group: Field['group']) {
  const field = (
    id: string,
    label: string,
    type: Field['type'] | Field['options'],
    applies: Field['applies'] = always,
    more: Partial<Field> = {},
  ): Field => ({
    id,
    label,
    group,
    applies,
    type: Array.isArray(type) ? 'choice' : type!,
    options: Array.isArray(type) ? type : undefined,
    get(scenario) {
      const value = getAt(scenario, id);
      return typeof value === 'object' && value ? 'custom' : (value as Value);
    },
    set: (scenario, value) => setAt(scenario, id, value),
    ...more,
  });
  const toggle = (id: string, label: string, whenOn: Tree, applies: Field['applies'] = always) =>
    field(id, label, 'flag', applies, {
      get: has(id),
      set: (scenario, isOn) => setAt(scenario, id, isOn ? whenOn : undefined),
    });
  return { field, toggle };
}

/** A length as a median and a lognormal spread. A table of percentiles shows as blank until it is typed over. */
function lengthFields(name: 'promptTokens' | 'outputTokens', label: string): Field[] {
  const path = `traffic.${name}`;
  const read = (scenario: ScenarioInput) => {
    const length = getAt(scenario, path) as number | { median?: number; sigma?: number } | undefined;
    return typeof length === 'number' ? { median: length, sigma: 0 } : (length ?? {});
  };
  const write = (scenario: ScenarioInput, median: Value, sigma: Value) =>
    setAt(scenario, path, sigma && median !== undefined ? { kind: 'lognormal', median, sigma } : median);
  return [
    fieldsIn('Traffic').field(path, `${label} tokens`, 'whole', isDrawn, {
      get: (scenario) => read(scenario).median,
      set: (scenario, median) => write(scenario, median, read(scenario).sigma),
    }),
    fieldsIn('More traffic').field(
      `${path}.sigma`,
      `${label} spread, σ`,
      'number',
      (scenario) => read(scenario).median !== undefined,
      {
        get: (scenario) => read(scenario).sigma,
        set: (scenario, sigma) => write(scenario, read(scenario).median, sigma),
      },
    ),
  ];
}

function withTrafficKind(scenario: ScenarioInput, kind: Value): ScenarioInput {
  const { preset, promptTokens, outputTokens, sharedPrefix, maxTokens, upstreamMs } =
    scenario.traffic as Tree;
  const kept = JSON.parse(
    JSON.stringify({
      preset: preset ?? (promptTokens ? undefined : 'chat'),
      promptTokens,
      outputTokens,
      sharedPrefix,
      maxTokens,
      upstreamMs,
    }),
  );
  return {
    ...scenario,
    traffic: {
      kind,
      ...(kind === 'open' ? { rate: 5, seconds: 400 } : { concurrency: 16, requests: 2000 }),
      ...kept,
    },
  };
}

function withServerKind(scenario: ScenarioInput, kind: Value): ScenarioInput {
  const fresh =
    kind === 'slots'
      ? { slots: 8 }
      : isSlots(scenario)
        ? { model: 'llama-3.1-8b', gpu: 'h100' }
        : scenario.server;
  return setAt(scenario, 'server', { ...fresh, kind });
}

/** What was measured or quoted for the old model or GPU goes with it. */
const replacing = (name: 'model' | 'gpu'): Partial<Field> => ({
  set: (scenario, value) => ({
    ...scenario,
    server: changeServer(scenario.server as StepServerInput, { [name]: value }),
  }),
});

const [traffic, server, targets, moreTraffic, moreServer, fleet, clients] = (
  ['Traffic', 'Server', 'Targets at p99', 'More traffic', 'More server', 'Fleet', 'Clients'] as const
).map(fieldsIn);
const scales = has('fleet.autoscaler');

export const FIELDS: Field[] = [
  traffic.field('traffic.rate', 'Requests a second', 'number', isOpen),
  traffic.field('traffic.concurrency', 'Clients', 'whole', isClosed),
  traffic.field('traffic.preset', 'Lengths', same(...Object.keys(PRESETS)), isDrawn, {
    get: ({ traffic: now }) =>
      'promptTokens' in now || 'outputTokens' in now || !('preset' in now) ? 'custom' : now.preset,
    set: (scenario, preset) =>
      setAt(
        setAt(setAt(scenario, 'traffic.preset', preset), 'traffic.promptTokens', undefined),
        'traffic.outputTokens',
        undefined,
      ),
  }),
  ...lengthFields('promptTokens', 'Prompt'),
  ...lengthFields('outputTokens', 'Answer'),
  server.field('server.model', 'Model', named(MODELS), isStep, replacing('model')),
  server.field('server.gpu', 'GPU', named(GPUS), isStep, replacing('gpu')),
  server.field('server.gpuCount', 'GPUs in a replica', 'whole', isStep),
  server.field('server.slots', 'Slots', 'whole', isSlots),
  server.field('server.paramsB', 'Billion parameters', 'number', isSlots),
  server.field('server.replicas', 'Replicas', 'whole'),
  server.field('server.weights', 'Weights', same('bf16', 'fp8', 'int8', 'int4'), isStep),
  server.field('server.kvCache', 'Cache', same('bf16', 'fp8'), isStep),
  server.field('server.maxSeqs', 'Batch limit', 'whole', isStep),
  server.field('server.maxBatchedTokens', 'Chunk size', 'whole', isStep),
  targets.field('targets.ttftMs', 'TTFT, ms', 'number'),
  targets.field('targets.itlMs', 'ITL, ms', 'number'),
  targets.field('targets.tpotMs', 'TPOT, ms', 'number'),
  targets.field('targets.e2eMs', 'Total, ms', 'number'),
  moreTraffic.field('traffic.kind', 'Loop', same('open', 'closed'), always, { set: withTrafficKind }),
  moreTraffic.field('traffic.seconds', 'Seconds of traffic', 'number', isOpen),
  moreTraffic.field('traffic.requests', 'Requests', 'whole', isClosed),
  moreTraffic.field('traffic.arrivals', 'Arrivals', same('poisson', 'even', 'bursty'), isOpen),
  moreTraffic.field(
    'traffic.gapCv',
    'Burstiness',
    'number',
    (scenario) => getAt(scenario, 'traffic.arrivals') === 'bursty',
  ),
  moreTraffic.field('traffic.maxTokens', 'max_tokens', 'whole'),
  moreTraffic.field('traffic.upstreamMs', 'Before the server, ms', 'number'),
  moreTraffic.field('seed', 'Seed', 'whole'),
  moreTraffic.toggle('traffic.sharedPrefix', 'Shared prefixes', { groups: 16, tokens: 1000 }, isDrawn),
  moreTraffic.field('traffic.sharedPrefix.groups', 'Prefix groups', 'whole', has('traffic.sharedPrefix')),
  moreTraffic.field('traffic.sharedPrefix.tokens', 'Shared tokens', 'whole', has('traffic.sharedPrefix')),
  moreServer.field('server.kind', 'Scheduler', same('vllm', 'tgi', 'static', 'slots'), always, {
    set: withServerKind,
  }),
  moreServer.field('server.dollarsPerGpuHour', 'Dollars a GPU-hour', 'number', isStep),
  moreServer.field('server.memoryShare', 'Share of memory', 'number', isStep),
  moreServer.field('server.kvTokens', 'Pool, in tokens', 'whole', isStep),
  moreServer.field('server.maxContextTokens', 'Context limit', 'whole', isStep),
  moreServer.field('server.prefixCaching', 'Prefix caching', 'flag', isStep),
  moreServer.toggle('server.speculation', 'Speculation', { drafts: 3, acceptance: 0.7 }, isStep),
  moreServer.field('server.speculation.drafts', 'Drafts', 'whole', has('server.speculation')),
  moreServer.field('server.speculation.acceptance', 'Acceptance', 'number', has('server.speculation')),
  moreServer.field('server.speculation.draftCost', 'Cost of a draft', 'number', has('server.speculation')),
  fleet.field('fleet.routing', 'Routing', same('round-robin', 'least-load', 'prefix-affinity')),
  fleet.field('fleet.maxConcurrent', 'Most in flight', 'whole'),
  fleet.field('fleet.maxPromptTokens', 'Longest prompt', 'whole'),
  fleet.field('fleet.streamFailureShare', 'Share that break', 'number'),
  fleet.toggle('fleet.autoscaler', 'Autoscaler', { signal: 'in-flight', target: 20, maxReplicas: 8 }),
  fleet.field(
    'fleet.autoscaler.signal',
    'Scale on',
    same('in-flight', 'waiting', 'kv-usage', 'gpu-utilisation'),
    scales,
  ),
  fleet.field('fleet.autoscaler.target', 'Its target', 'number', scales),
  fleet.field('fleet.autoscaler.minReplicas', 'Fewest replicas', 'whole', scales),
  fleet.field('fleet.autoscaler.maxReplicas', 'Most replicas', 'whole', scales),
  fleet.field('fleet.autoscaler.coldStartSeconds', 'Cold start, s', 'number', scales),
  clients.field('clients.timeoutMs', 'Timeout, ms', 'number'),
  clients.field('clients.retries', 'Retries', 'whole'),
  clients.field('clients.backoff', 'Backoff', same('jitter', 'exponential', 'immediate')),
  clients.field('clients.backoffMs', 'First backoff, ms', 'number'),
  clients.field('clients.retryBudget', 'Retry budget', 'number'),
  clients.field('clients.cancels', 'Cancels reach the server', 'flag'),
];

/** An engine's message, with the form's labels in place of the JSON names. */
export const inFormWords = (message: string): string =>
  message.replace(/\b[a-z]\w*(?:\.[a-z]\w*)*/g, (name: string, place: number) => {
    // A bare word, such as "rate", is a field's name only if it could be nothing else.
    const isName = /[.A-Z]/.test(name) || (place === 0 && name === 'seed');
    const path = name.replace(/\.median$/, '');
    const field = isName && FIELDS.find(({ id }) => id === path || id.endsWith(`.${path}`));
    return field ? `“${field.label}”` : name;
  });
