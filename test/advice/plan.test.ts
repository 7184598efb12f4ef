import { cross } from 'd3-array';
import { expect, test } from 'vitest';
import { withChanges } from '#advice/changes.ts';
import { USUAL_CHOICES } from '#advice/plan/choices.ts';
import { GPUS } from '#engine/hardware/gpus.ts';
import { settle } from '#views/index.ts';
import { FIELDS } from '#views/playground/fields.ts';
import { PRESET_LABS } from '#views/playground/presets.ts';
import {
  adviceCase,
  CASE_NUMBERS,
  diceOf,
  holdsIn,
  meetsByHand,
  RUNS,
  summaryOf,
} from '../support/advice-cases.ts';

const plan = async (scenario, choices = {}) =>
  (await settle('plan', { lab: { scenario }, choices: { ...USUAL_CHOICES, ...choices } })).frame;
const atRate = (name, rate) => {
  const { scenario } = PRESET_LABS[name];
  return { ...scenario, traffic: { ...scenario.traffic, rate } };
};
const verdictOf = async (scenario) => {
  const { frames } = await import('#views/playground/explore.ts');
  for await (const frame of frames({ lab: { scenario }, pins: [], prices: {} }))
    if (frame.judged) return frame.verdict;
};
const priceOf = ({ gpu, gpuCount, replicas }) => GPUS[gpu].dollarsPerHour * gpuCount * replicas;

/** 784 set-ups, on batch limits and chunk sizes that are drawn at random. */
function gridFor(number, gpus) {
  const { between } = diceOf(1e6 + number);
  const drawn = (...edges) => edges.slice(1).map((high, i) => Math.round(between(edges[i], high)));
  const sizes = cross([1, 2, 4], [1, 2, 3, 4]).filter(([gpuCount, replicas]) => gpuCount * replicas <= 4);
  const batching = cross(drawn(4, 64, 512), drawn(100, 250, 400, 600, 900, 1500, 4000, 16_000));
  return cross(gpus, sizes, ['bf16', 'fp8'], ['bf16', 'fp8'], batching).map(
    ([gpu, [gpuCount, replicas], weights, kvCache, [maxSeqs, maxBatchedTokens]]) => ({
      gpu,
      gpuCount,
      replicas,
      weights,
      kvCache,
      maxSeqs,
      maxBatchedTokens,
    }),
  );
}

/** In three, only a valley of chunk sizes meets. In 2054 fewer replicas do better, and in 3182 a bf16 cache does. */
const HARD_CASES = [1041, 2054, 2109, 2187, 3182];

test.each([...new Set([...CASE_NUMBERS, ...HARD_CASES])])(
  'random case %i: every row meets when applied, and nothing cheaper in a grid does',
  async (number) => {
    const input = adviceCase(number);
    const { pick } = diceOf(2e6 + number);
    const gpus = [pick(['l40s', 'a100']), pick(['h100', 'h200', 'b200'])];
    const { setUps } = await plan(input, { gpus, mostGpus: 4 });
    for (const { changes, dollarsPerHour } of setUps) {
      const applied = withChanges(input, changes);
      expect(meetsByHand(applied)).toBe(true);
      expect(await verdictOf(applied)).toMatch(/^It meets your targets/);
      expect(dollarsPerHour).toBeCloseTo(priceOf(applied.server));
    }
    const prices = setUps.map(({ dollarsPerHour }) => dollarsPerHour);
    expect(prices).toEqual(prices.toSorted((a, b) => a - b));

    // Stricter than beating the first row: each row must be the cheapest for its own GPU and weights.
    const rowFor = ({ gpu, weights }) =>
      setUps.find(({ server }) => server.gpu === gpu && server.weights === weights);
    const grid = gridFor(number, gpus);
    expect(grid.length).toBeGreaterThanOrEqual(500);
    const cheaper = grid.filter(
      (server) => priceOf(server) < (rowFor(server)?.dollarsPerHour ?? Infinity) - 1e-6,
    );
    expect(
      cheaper.filter((server) => meetsByHand({ ...input, server: { ...input.server, ...server } })),
    ).toEqual([]);
  },
);

test('one L40S carries chat at 7 a second, with settings between the usual ones, and is too close to call at 8', async () => {
  const conclusionAt = async (rate) =>
    (await plan(atRate('Chat on an 8B model', rate), { gpus: ['l40s'], weights: ['fp8'] })).conclusion;
  expect(await conclusionAt(7)).toContain('The cheapest is $1.20 an hour');
  expect(await conclusionAt(8)).toMatch(
    /\$2.40 an hour. For \$1.20, 1\sreplica of 1 × L40S with fp8 weights is too close to call/,
  );
});

test('a 70B at 6 a second holds on $6 in three runs of five, and the plan says that it is too close to call', async () => {
  const scenario = atRate('Chat on a 70B model', 6);
  const cheaper = { ...scenario.server, gpu: 'b200', gpuCount: 1, kvCache: 'fp8', maxBatchedTokens: 1024 };
  expect(RUNS.filter((run) => holdsIn({ ...scenario, server: cheaper }, run))).toHaveLength(3);
  const { conclusion } = await plan(scenario, { gpus: ['h200', 'b200'], weights: ['fp8'] });
  expect(conclusion).toMatch(/^The cheapest is \$8 an hour. For \$6, .*B200.* is too close to call/);
});

test('at 16 a second every row meets when applied', async () => {
  const busy = atRate('Chat on an 8B model', 16);
  const { setUps } = await plan(busy, { gpus: ['l40s'] });
  expect(setUps.map(({ changes }) => meetsByHand(withChanges(busy, changes)))).toEqual([true, true]);
});

test('the price typed in the form is used for its GPU alone, and a row’s price does not follow to another GPU', async () => {
  const { scenario } = PRESET_LABS['The support bot'];
  const priced = { ...scenario, server: { ...scenario.server, dollarsPerGpuHour: 0.5 } };
  const { setUps } = await plan(priced, {
    gpus: ['h100', 'h200'],
    weights: ['fp8'],
    prices: { h100: 9, h200: 3.5 },
  });
  expect(setUps.map(({ server, dollarsPerHour }) => [server.gpu, dollarsPerHour])).toEqual([
    ['h100', 0.5],
    ['h200', 3.5],
  ]);
  const moved = FIELDS.find(({ id }) => id === 'server.gpu').set(
    withChanges(priced, setUps[1].changes),
    'b200',
  );
  const { dollars, gpuHours } = summaryOf(moved);
  expect(dollars / gpuHours).toBeCloseTo(GPUS.b200.dollarsPerHour);
});

test('a row carries an error only where measurements stand behind it', async () => {
  const { scenario } = PRESET_LABS['The support bot'];
  const errorsFor = async (model) =>
    (
      await plan(
        { ...scenario, server: { ...scenario.server, model }, targets: { e2eMs: 9000 } },
        { gpus: ['h100'], weights: ['fp8'], caches: ['fp8'], mostGpus: 1 },
      )
    ).setUps[0];
  expect(await errorsFor('llama-3.1-8b')).toMatchObject({ errorShare: expect.any(Number), caveat: null });
  expect(await errorsFor('qwen3-30b-a3b')).toMatchObject({ errorShare: null, caveat: expect.any(String) });
});

test('a row meets even where the scenario had an autoscaler, which applying it removes', async () => {
  const { scenario } = PRESET_LABS['The support bot'];
  const scaled = { ...scenario, fleet: { autoscaler: { signal: 'in-flight', target: 500, maxReplicas: 8 } } };
  const [{ changes, server }] = (await plan(scaled, { gpus: ['a100'], weights: ['fp8'] })).setUps;
  expect(server.replicas * server.gpuCount).toBeGreaterThan(1);
  expect(meetsByHand(withChanges(scaled, changes))).toBe(true);
});

test('when nothing can meet the targets, the plan says why', async () => {
  const { scenario } = PRESET_LABS['The support bot'];
  const far = { ...scenario, traffic: { ...scenario.traffic, seconds: 30, upstreamMs: 2500 } };
  expect((await plan(far, { gpus: ['h100'] })).conclusion).toMatch(
    /No server setting can meet this: requests spend 2.5\ss before/,
  );
});

test('the most load that a plan reports meets, and a sixth more does not', async () => {
  const { scenario } = PRESET_LABS['The support bot'];
  const { conclusion } = await plan(scenario, { gpus: ['h100'], weights: ['bf16'] });
  const rate = Number(/carries about ([\d.]+)\/s/.exec(conclusion)[1]);
  const meetsAt = (factor) =>
    meetsByHand({ ...scenario, traffic: { ...scenario.traffic, rate: rate * factor } });
  expect([meetsAt(0.9), meetsAt(1.16)]).toEqual([true, false]);
});

test('a model that does not fit the scenario’s own GPU is planned all the same', async () => {
  const { scenario } = PRESET_LABS['The support bot'];
  const tooLarge = {
    ...scenario,
    server: { ...scenario.server, model: 'llama-3.1-70b' },
    traffic: { ...scenario.traffic, rate: 1 },
    targets: { e2eMs: 9000 },
  };
  expect(summaryOf(tooLarge)).toBeNull();
  const [{ changes }] = (await plan(tooLarge, { gpus: ['h100'], weights: ['bf16'] })).setUps;
  expect(meetsByHand(withChanges(tooLarge, changes))).toBe(true);
});

test('a plan allows for losing its first replica, named or not, and leaves out a fault on another', async () => {
  const { scenario } = PRESET_LABS['The support bot'];
  const losing = (replica) => ({
    ...scenario,
    server: { ...scenario.server, replicas: 3 },
    clients: { retries: 2 },
    targets: { e2eMs: 20_000 },
    fleet: { faults: [{ kind: 'lost-replica', atSeconds: 20, ...replica }] },
  });
  const replicas = [];
  for (const input of [{}, { replica: 1 }, { replica: 3 }].map(losing)) {
    const [{ changes, server }] = (await plan(input, { gpus: ['h100'], weights: ['fp8'] })).setUps;
    expect(meetsByHand(withChanges(input, changes))).toBe(true);
    replicas.push(server.replicas);
  }
  expect(replicas).toEqual([2, 2, 1]);
});
