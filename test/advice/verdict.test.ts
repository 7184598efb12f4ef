import { cross, max } from 'd3-array';
import { expect, test } from 'vitest';
import { withChanges } from '#advice/changes.ts';
import { loadExercise } from '#content/exercises.ts';
import { deal } from '#grading/question.ts';
import { fromFragment } from '#text/share-link.ts';
import { settle } from '#views/index.ts';
import { FIELDS } from '#views/playground/fields.ts';
import { PRESET_LABS } from '#views/playground/presets.ts';
import {
  adviceCase,
  CASE_NUMBERS,
  figureOf,
  holdsIn,
  limitsOf,
  meetsByHand,
  RUNS,
  summaryOf,
} from '../support/advice-cases.ts';

const explore = async (scenario) => (await settle('explore', { lab: { scenario } })).frame;
const edited = (name, edits) =>
  Object.entries(edits).reduce(
    (scenario, [id, value]) => FIELDS.find((field) => field.id === id).set(scenario, value),
    PRESET_LABS[name].scenario,
  );
const chat = (edits) => edited('Chat on an 8B model', edits);

const judgementByHand = (input) =>
  ({ 0: 'misses', 5: 'meets' })[RUNS.filter((run) => holdsIn(input, run)).length] ?? 'too close to call';
const LEADS = {
  meets: /^It meets your targets/,
  misses: /^It misses/,
  'too close to call': /^It is too close to call/,
};

/** The case as it is dealt if it does not meet, and otherwise with its targets halved until it does not. */
function missingCase(number) {
  let input = adviceCase(number);
  while (meetsByHand(input))
    input = {
      ...input,
      targets: Object.fromEntries(Object.entries(input.targets).map(([id, ms]) => [id, ms / 2])),
    };
  return input;
}

/** Each needs one lever for its queue, and another for a few requests that are refused in some runs. */
const HARD_CASES = [3234, 4226];

test.each([...new Set([...CASE_NUMBERS, ...HARD_CASES])])(
  'random case %i: the first lever improves the worst miss, and each does what it says',
  async (number) => {
    const input = missingCase(number);
    const { verdict, advice } = await explore(input);
    expect(verdict).toMatch(LEADS[judgementByHand(input)]);

    const before = RUNS.map((run) => summaryOf(input, run));
    const missed = Object.entries(limitsOf(input))
      .map(([id, limit]) => ({ id, share: max(before, (summary) => figureOf(summary, id)) / limit }))
      .filter(({ share }) => share > 1)
      .sort((a, b) => b.share - a.share);
    const worst = missed.find(({ id }) => id === 'unansweredShare') ?? missed[0];
    if (advice.recommended.length === 0) expect(advice.limit).toMatch(/^No server setting can/);
    for (const [place, { changes, judgement }] of advice.recommended.entries()) {
      const applied = withChanges(input, changes);
      const after = RUNS.map((run) => summaryOf(applied, run));
      const improves = ({ id }) =>
        RUNS.every(
          (run) => figureOf(after[run], id) < figureOf(before[run], id) || figureOf(after[run], id) === 0,
        );
      expect(place === 0 ? improves(worst) : missed.some(improves)).toBe(true);
      expect(judgement).toBe(judgementByHand(applied));
    }
  },
);

test('where the chunk size is the fix, it is the first lever', async () => {
  for (const scenario of [
    chat({}),
    chat({
      'traffic.preset': 'code',
      'targets.itlMs': undefined,
      'targets.ttftMs': 2000,
      'targets.tpotMs': 25,
    }),
    edited('Code completion', { 'targets.e2eMs': undefined, 'targets.tpotMs': 30 }),
  ]) {
    const [first] = (await explore(scenario)).advice.recommended;
    expect(first).toMatchObject({
      action: expect.stringMatching(/^Set the chunk size to \d+$/),
      cost: 'Free.',
      judgement: 'meets',
    });
  }
});

test.each([
  [
    { 'targets.ttftMs': 500, 'targets.itlMs': undefined, 'traffic.upstreamMs': 600 },
    /requests spend 600\sms before they reach it/,
    /^Cut the time before the server/,
  ],
  [
    { 'traffic.rate': 1, 'fleet.streamFailureShare': 0.03 },
    /3% of streams break/,
    /^Stop streams from breaking/,
  ],
  [
    { 'traffic.seconds': 60, 'targets.ttftMs': 2, 'targets.itlMs': undefined },
    /even with dozens of replicas/,
    /./,
  ],
])('it says when no server setting can: %j', async (edits, why, first) => {
  const { advice } = await explore(chat(edits));
  expect(advice.limit).toMatch(/^No server setting can meet this/);
  expect(advice.limit).toMatch(why);
  expect(advice.recommended[0].action).toMatch(first);
});

test('prompts that the gateway refuses are not put down to capacity', async () => {
  const { verdict, advice } = await explore(chat({ 'traffic.rate': 1, 'fleet.maxPromptTokens': 4000 }));
  expect(verdict).toContain('longer than the server accepts');
  expect(advice.recommended.map(({ action }) => action)).toEqual(['Lift the limit on a prompt’s length']);
});

test('a queue that grows without end does not meet a target for gaps', async () => {
  const { verdict } = await explore(
    chat({ 'targets.ttftMs': undefined, 'server.maxSeqs': 1, 'traffic.seconds': 60 }),
  );
  expect(verdict).toMatch(/^It misses: requests wait .* falling behind/);
});

test.each([
  ['the-migration', /^Route by prefix$/],
  ['it-depends-who-you-ask', /^(Route to the least loaded replica|Cool or replace the slow card)$/],
  ['a-quiet-afternoon', /^(Cancel work when its client leaves|Cap answers)/],
])('opened from the drill %s, the first lever goes to its cause', async (id, action) => {
  const { links } = deal(await loadExercise(id), 1).variant;
  const scenario = fromFragment(
    new URL(links.find(({ url }) => url.startsWith('/playground/')).url, 'http://localhost').hash,
  );
  const { frames } = await import('#views/playground/explore.ts');
  for await (const { advice } of frames({ lab: { scenario }, pins: [], prices: {} })) {
    if (advice?.recommended.length > 0) return expect(advice.recommended[0].action).toMatch(action);
  }
  expect.unreachable();
});

test('a sweep’s cells are judged as the verdict judges them, with all three answers', async () => {
  const scenario = chat({ 'traffic.seconds': 40, 'targets.ttftMs': 400 });
  const { columns, rows, cells } = (await settle('sweep', { lab: { scenario } })).frame;
  const byHand = cross(rows, columns, (maxBatchedTokens, rate) =>
    judgementByHand({
      ...scenario,
      traffic: { ...scenario.traffic, rate },
      server: { ...scenario.server, maxBatchedTokens },
    }),
  );
  expect(cells.map(({ judgement }) => judgement)).toEqual(byHand);
  expect(new Set(byHand).size).toBe(3);
});

test('money is not the first advice where the same card can be tuned to meet, nor a dear card where a cheap one will do', async () => {
  const onL40s = (ttftMs) => ({
    traffic: { kind: 'open', rate: 8, seconds: 120, preset: 'chat' },
    server: { kind: 'vllm', model: 'llama-3.1-8b', gpu: 'l40s' },
    targets: { ttftMs, itlMs: 60 },
  });
  const costs = [];
  for (const scenario of [onL40s(800), onL40s(600)]) {
    const [{ changes, cost }] = (await explore(scenario)).advice.recommended;
    expect(meetsByHand(withChanges(scenario, changes))).toBe(true);
    costs.push(cost);
  }
  expect(costs).toEqual(['Check the answers’ quality.', expect.stringMatching(/^\$1.20 an hour more/)]);
});

test('requests that pass the model’s context are counted, whatever else may go wrong', async () => {
  const { advice } = await explore({
    traffic: { kind: 'trace', requests: [100, 200, 5000, 300].map((tokens, i) => [1000 * i, tokens, 50]) },
    server: { kind: 'vllm', model: 'llama-2-13b', gpu: 'h100' },
    clients: { timeoutMs: 60_000 },
    targets: { ttftMs: 1000 },
  });
  expect(advice.limit).toBe(
    'No server setting can meet this: 25% of requests ask for more than the model’s context.',
  );
});

test('where the context must grow, no hardware is bought that settings can spare', async () => {
  const scenario = {
    traffic: { kind: 'open', rate: 2, seconds: 120, preset: 'chat' },
    server: { kind: 'tgi', model: 'llama-2-13b', gpu: 'a100' },
    targets: { ttftMs: 2000, itlMs: 100 },
  };
  const [{ changes, cost }] = (await explore(scenario)).advice.recommended;
  expect(meetsByHand(withChanges(scenario, changes))).toBe(true);
  expect(cost).not.toContain('$');
});

test('a closed loop is told when its opening burst is the miss, and is offered a plan', async () => {
  const { verdict, advice } = await explore({
    traffic: { kind: 'closed', concurrency: 64, requests: 600, preset: 'retrieval' },
    server: { kind: 'vllm', model: 'qwen2.5-32b', gpu: 'a100' },
    targets: { ttftMs: 2000, itlMs: 100 },
  });
  expect(verdict).toContain('from the start of the test');
  // Two replicas of two H100s are known to meet, for $12.
  const [{ judgement, cost }] = advice.recommended;
  expect(judgement).toBe('meets');
  expect(parseFloat(cost.slice(1))).toBeLessThanOrEqual(12 - 1.8);
});

test.each([
  [2, 5, 'The autoscaler reached its ceiling of 2\u00a0replicas, and each takes 2\u00a0min to start.'],
  [8, 1e6, 'The autoscaler ran at most 1 of the 8 replicas that it may'],
])('a miss under an autoscaler of up to %i says how far it went', async (maxReplicas, target, words) => {
  const { frames } = await import('#views/playground/explore.ts');
  const scenario = {
    traffic: { kind: 'open', rate: 12, seconds: 200, preset: 'chat' },
    server: { kind: 'vllm', model: 'llama-3.1-8b', gpu: 'l40s' },
    fleet: { autoscaler: { signal: 'waiting', target, maxReplicas } },
    targets: { ttftMs: 2000 },
  };
  for await (const { judged, verdict } of frames({ lab: { scenario }, pins: [], prices: {} }))
    if (judged) return expect(verdict).toContain(words);
  expect.unreachable();
});

test('a longer context is offered even where the requests that it lets in then miss by far', async () => {
  const scenario = {
    traffic: { kind: 'open', rate: 1, seconds: 200, preset: 'chat', promptTokens: 40_000 },
    server: { kind: 'vllm', model: 'qwen2.5-7b', gpu: 'h100' },
    targets: { ttftMs: 1000, itlMs: 50 },
  };
  const [{ action, changes }] = (await explore(scenario)).advice.recommended;
  expect(action).toMatch(/allow a context of 65,536/i);
  expect(summaryOf(withChanges(scenario, changes)).invalid).toBe(0);
});
