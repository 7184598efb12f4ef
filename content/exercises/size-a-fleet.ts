import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import { byArrival } from '#engine/stats/windows.ts';
import type { Dice } from '#grading/dice.ts';
import type { Amount, Chain, Exercise, Part } from '#grading/exercise.ts';
import { formatCount, formatFigure } from '#text/format.ts';
import { forPanel } from '#text/panel.ts';
import { botOnGpu, lognormal } from '../bot-scenarios.ts';
import { memoryGbOf } from '../card-memory.ts';
import { withinMs } from '../controls.ts';
import { dealUntil, isClearOfWhole, steps } from '../dealing.ts';

const SERVER = { model: 'llama-2-13b', gpu: 'a100' } as const;
const POOL_GB = memoryGbOf(SERVER).poolGb;
const [TPOT_MS, TOKEN_MB, FULLEST, TTFT_MS] = [40, 0.82, 0.7, 2000];
const WHOLE_PARTS = ['each', 'replicas'];
const [SECONDS, WINDOW_SECONDS, SIGMA] = [300, 10, 0.4];

/** Traffic for which both whole-number answers are the same however the figures before them are rounded. */
const dealTraffic = (dice: Dice) =>
  dealUntil(
    () => ({
      rate: dice.pick(steps(12, 44, 2)),
      prompt: dice.pick(steps(300, 1000, 50)),
      output: dice.pick(steps(400, 800, 50)),
    }),
    ({ rate, prompt, output }) => {
      const room = (1000 * FULLEST * POOL_GB) / ((prompt + output) * TOKEN_MB);
      const inFlight = (rate * output * TPOT_MS) / 1000;
      const [fewest, most] = [inFlight / room, inFlight / Math.floor(room)];
      return [room, fewest, most].every(isClearOfWhole) && Math.ceil(fewest) === Math.ceil(most);
    },
  );

export default {
  title: 'Size a fleet',
  revision: 2,
  rubric: ['correctness', 'tradeoffs'],
  variant(dice) {
    const { rate, prompt, output } = dealTraffic(dice);
    const seed = dice.seed();

    const parts: Chain['parts'] = (earlier) => {
      const all: Part<Amount>[] = [];
      const ask = (
        id: string,
        label: string,
        unit: Amount['unit'],
        value: number,
        ...slips: [number, string][]
      ) => {
        all.push({
          kind: 'estimate',
          id,
          label,
          unit,
          value,
          tolerance: WHOLE_PARTS.includes(id) ? 0 : 0.03,
          mistakes: slips.map(([slip, feedback]) => ({ value: slip, feedback })),
        });
        return earlier[id] ?? value;
      };
      const seconds = ask('seconds', 'How long does a request decode?', 's', (output * TPOT_MS) / 1000, [
        ((prompt + output) * TPOT_MS) / 1000,
        'Only the answer is decoded.',
      ]);
      const inFlight = ask('inFlight', 'How many are in flight at the peak?', 'requests', rate * seconds, [
        rate / seconds,
        'Little’s law multiplies rate by time.',
      ]);
      const gb = ask(
        'gb',
        'How much cache does one hold at its full length?',
        'GB',
        ((prompt + output) * TOKEN_MB) / 1000,
        [(output * TOKEN_MB) / 1000, 'The prompt is in the cache too.'],
      );
      const each = ask(
        'each',
        'How many do you plan for on one replica?',
        'requests',
        Math.floor((FULLEST * POOL_GB) / gb),
        [Math.floor(POOL_GB / gb), 'That fills the pool, and leaves no room for a clump.'],
      );
      ask('replicas', 'How many replicas?', 'replicas', Math.ceil(inFlight / each), [
        Math.ceil(inFlight / each) - 1,
        'That may well run, but it fills each replica past what you planned for. Round up.',
      ]);
      return all;
    };
    const [seconds, inFlight, gb, each, replicas] = parts({}).map(({ value }) => value);

    return {
      kind: 'chain',
      prompt: `Llama-2-13B must serve a peak of **${rate} QPS** on A100s. Requests average **${prompt} tokens** in and **${output}** out, and a busy replica takes about **${TPOT_MS} ms** a token. Each has a pool of **${POOL_GB} GB** at **${TOKEN_MB} MB a token**, and you plan to fill **${100 * FULLEST}%** of it. A slip is charged once, and then your fleet is run.`,
      parts,
      tryOut(answers) {
        const count = Math.max(1, Math.min(200, answers.replicas));
        const withMean = (mean: number) => lognormal(Math.round(mean / Math.exp(SIGMA ** 2 / 2)), SIGMA);
        const traffic = {
          rate,
          seconds: SECONDS,
          promptTokens: withMean(prompt),
          outputTokens: withMean(output),
        };
        const run = simulate(botOnGpu(traffic, { ...SERVER, replicas: count }, { seed }));
        const values = byArrival(run, 1000 * WINDOW_SECONDS, SECONDS / WINDOW_SECONDS).map(({ ttftP99Ms }) =>
          forPanel(ttftP99Ms),
        );
        return {
          checks: [
            withinMs(
              `Not scored: p99 TTFT on ${formatCount(count, 'replica')}`,
              spreadOf(run, 'ttftMs').p99,
              TTFT_MS,
              '',
            ),
          ],
          panels: [
            {
              id: 'ttft',
              title: `${count === answers.replicas ? 'Your ' : ''}${formatCount(count, 'replica')}, simulated: p99 TTFT`,
              unit: 'ms',
              stepSeconds: WINDOW_SECONDS,
              lines: [{ idea: 'wait', values }],
              level: { value: TTFT_MS, label: '2 s' },
            },
          ],
        };
      },
      hints: [
        'Little’s law turns a rate into a crowd. Memory says how many of the crowd fit on a replica.',
        'Divide the crowd by what one replica holds, and round up.',
      ],
      solution: `${output} × ${TPOT_MS} ms = ${seconds} s. ${rate} × ${seconds} = ${inFlight} in flight. Each holds ${formatFigure(prompt + output)} × ${TOKEN_MB} MB = ${formatFigure(gb)} GB, so a replica takes ${FULLEST} × ${POOL_GB} ÷ ${formatFigure(gb)} = ${formatFigure((FULLEST * POOL_GB) / gb)}, or ${each} whole requests. ${inFlight} ÷ ${each} = ${formatFigure(inFlight / each)}, which rounds up to **${replicas} replicas**.`,
    };
  },
} satisfies Exercise;
