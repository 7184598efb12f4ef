import type { StepServerInput } from '#engine/server/schema.ts';
import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatMs, formatNumber } from '#text/format.ts';
import { botOnGpu } from '../bot-scenarios.ts';

const JOBS = [
  {
    job: 'Questions about one long manual',
    rate: 2,
    prompt: 8000,
    shared: 7800,
    output: 20,
    acceptance: 0.4,
  },
  {
    job: 'Questions about one codebase',
    rate: 1,
    prompt: 12_000,
    shared: 11_500,
    output: 30,
    acceptance: 0.5,
  },
  { job: 'Tidying up code', rate: 1, prompt: 400, shared: 100, output: 400, acceptance: 0.9 },
  { job: 'Filling in forms', rate: 2, prompt: 300, shared: 100, output: 500, acceptance: 0.9 },
  { job: 'Writing poems', rate: 1, prompt: 100, shared: 50, output: 400, acceptance: 0.25 },
  { job: 'Writing stories', rate: 0.5, prompt: 200, shared: 50, output: 800, acceptance: 0.3 },
];

export default {
  title: 'One lever only',
  revision: 1,
  rubric: ['tradeoffs'],
  variant(dice) {
    const { job, rate, prompt, shared, output, acceptance } = dice.pick(JOBS);
    const traffic = {
      rate,
      seconds: 200 / rate,
      promptTokens: prompt,
      outputTokens: output,
      sharedPrefix: { groups: 1, tokens: shared },
    };
    const medianMs = (lever: Partial<StepServerInput>) =>
      spreadOf(simulate(botOnGpu(traffic, { prefixCaching: false, ...lever })), 'e2eMs').p50;
    const plain = formatMs(medianMs({}));
    const option = (id: string, text: string, lever: Partial<StepServerInput>, effect: string) => {
      const ms = medianMs(lever);
      return {
        id,
        text,
        ms,
        feedback: `${effect} Simulated, the median goes from ${plain} to ${formatMs(ms)}.`,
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
        'That helps when the batch’s cache rivals the weights.',
      ),
    ];
    const best = options.reduce((a, b) => (b.ms < a.ms ? b : a));
    return {
      kind: 'choose',
      prompt: `${job}, with an 8B model on one H100. Accuracy aside, which single lever cuts the median total time most?`,
      table: [
        ['Load', 'Prompt', 'Of that, shared', 'Answer', 'Draft acceptance'],
        [`${rate}/s`, formatNumber(prompt), formatNumber(shared), `${output}`, `${100 * acceptance}%`],
      ],
      options,
      key: best.id,
      hints: [
        'Which phase is longer? Allow 30 ms for each 1,000 prompt tokens and 7 ms for each output token.',
        'If it is decode: int4 halves a step, and drafts divide the steps by 1 + a + a² + …',
      ],
      solution: `**${best.text}.** ${best.feedback}`,
    };
  },
} satisfies Exercise;
