import { mean } from 'd3-array';
import { scenarioOf } from '#content/scenario-of.ts';
import type { StepServerInput } from '#engine/server/schema.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import { judgementOf } from '#engine/stats/meets.ts';
import type { Dice } from '#grading/dice.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatMs, formatNumber, formatPercent } from '#text/format.ts';
import { BOT_SERVER } from '../bot-scenarios.ts';
import { dealUntil } from '../dealing.ts';
import { runsOf } from '../goals.ts';

/** Two for each lever. A deal varies the lengths. */
const JOBS = [
  {
    job: 'Questions about one long manual',
    users: 2,
    prompt: 8000,
    shared: 7800,
    output: 20,
    acceptance: 0.4,
  },
  {
    job: 'Questions about one codebase',
    users: 1,
    prompt: 12_000,
    shared: 11_500,
    output: 30,
    acceptance: 0.5,
  },
  { job: 'Tidying up code', users: 3, prompt: 400, shared: 100, output: 400, acceptance: 0.9 },
  { job: 'Filling in forms', users: 6, prompt: 300, shared: 100, output: 500, acceptance: 0.9 },
  { job: 'Writing poems', users: 3, prompt: 100, shared: 50, output: 400, acceptance: 0.25 },
  { job: 'Writing stories', users: 2, prompt: 200, shared: 50, output: 800, acceptance: 0.3 },
  { job: 'Writing reviews of papers', users: 44, prompt: 6500, shared: 100, output: 2000, acceptance: 0.1 },
  {
    job: 'Reasoning about contracts',
    users: 32,
    prompt: 10_000,
    shared: 200,
    output: 2000,
    acceptance: 0.15,
  },
];
/** The key must beat every other lever by this much, in every run. */
const LEAST_LEAD = 1.1;

function trialOf(dice: Dice) {
  const { job, users, acceptance, ...usual } = dice.pick(JOBS);
  const [promptScale, outputScale] = [dice.pick([0.8, 1, 1.2]), dice.pick([0.8, 1, 1.2])];
  const [prompt, shared, output] = [
    promptScale * usual.prompt,
    promptScale * usual.shared,
    outputScale * usual.output,
  ].map(Math.round);
  const seed = dice.seed();
  const traffic = {
    kind: 'closed' as const,
    concurrency: users,
    requests: 100,
    promptTokens: prompt,
    outputTokens: output,
    sharedPrefix: { groups: 1, tokens: shared },
  };
  const mediansMs = (lever: Partial<StepServerInput>) =>
    runsOf(
      scenarioOf({ seed, traffic, server: { ...BOT_SERVER, prefixCaching: false, ...lever } }),
      'unseen',
      (run) => spreadOf(run, 'e2eMs').p50,
    );
  const plain = formatMs(mean(mediansMs({}))!);
  const option = (id: string, text: string, lever: Partial<StepServerInput>, effect: string) => {
    const runsMs = mediansMs(lever);
    return {
      id,
      text,
      runsMs,
      feedback: `${effect} Over ${runsMs.length} simulated runs, the median goes from ${plain} to ${formatMs(mean(runsMs)!)}.`,
    };
  };
  const options = [
    option(
      'prefix',
      'Prefix caching',
      { prefixCaching: true },
      'That removes prefill, as far as prompts are shared.',
    ),
    option(
      'drafts',
      'Speculation, with five drafts',
      { speculation: { drafts: 5, acceptance } },
      'That removes decode steps, as far as drafts are accepted.',
    ),
    option(
      'int4',
      'int4 weights',
      { weights: 'int4' },
      'That shortens decode steps, and leaves prefill alone.',
    ),
    option(
      'cache',
      'An fp8 cache',
      { kvCache: 'fp8' },
      'That helps when the batch’s cache outweighs the weights.',
    ),
  ];
  const leads = (one: (typeof options)[number]) =>
    judgementOf(
      one.runsMs.map((ms, run) =>
        options.every((other) => other === one || LEAST_LEAD * ms <= other.runsMs[run]),
      ),
    ) === 'meets';
  return {
    job,
    options,
    best: options.find(leads),
    readings: [
      ...[users, prompt, shared, output].map((count) => formatNumber(count)),
      formatPercent(acceptance),
    ],
  };
}

export default {
  title: 'One lever only',
  revision: 2,
  rubric: ['tradeoffs'],
  variant(dice) {
    // A race that is too close to call makes no question.
    const { job, options, best, readings } = dealUntil(
      () => trialOf(dice),
      (trial) => trial.best !== undefined,
    );
    return {
      kind: 'choose',
      prompt: `${job}, with an 8B model on one H100. Accuracy aside, which single lever cuts the median total time most?`,
      table: [['Requests at once', 'Prompt', 'Of that, shared', 'Answer', 'Draft acceptance'], readings],
      options: options.map(({ id, text, feedback }) => ({ id, text, feedback })),
      key: best!.id,
      hints: [
        'Which phase is longer? Allow 30 ms for each 1,000 prompt tokens and 7 ms for each output token.',
        'If it is decode: int4 halves a step that is mostly weights, and drafts divide the steps by 1 + a + a² + …',
        'At 131 kB a token, does the batch’s cache far outweigh the 16 GB of weights?',
      ],
      solution: `**${best!.text}.** ${best!.feedback}`,
    };
  },
} satisfies Exercise;
