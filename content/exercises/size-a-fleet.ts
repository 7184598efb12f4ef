import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import { byArrival } from '#engine/stats/windows.ts';
import type { Amount, Chain, Exercise, Part } from '#grading/exercise.ts';
import { formatCount, formatFigure } from '#text/format.ts';
import { forPanel } from '#text/panel.ts';
import { botOnGpu, lognormal } from '../bot-scenarios.ts';
import { withinMs } from '../controls.ts';

const [TPOT_MS, POOL_GB, TOKEN_MB, FULLEST, TTFT_MS] = [40, 46, 0.82, 0.7, 2000];
const [SECONDS, WINDOW_SECONDS, SIGMA] = [300, 10, 0.4];

export default {
  title: 'Size a fleet',
  revision: 1,
  rubric: ['correctness', 'tradeoffs'],
  variant(dice) {
    const rate = dice.pick([24, 30, 36, 40]);
    const [prompt, output] = dice.pick([
      [800, 400],
      [700, 500],
      [600, 400],
    ]);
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
          tolerance: 0.08,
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
        (FULLEST * POOL_GB) / gb,
        [POOL_GB / gb, 'That fills the pool, and leaves no room for a clump.'],
      );
      ask('replicas', 'How many replicas?', 'replicas', Math.ceil(inFlight / each));
      return all;
    };
    const [seconds, inFlight, gb, each, replicas] = parts({}).map(({ value }) => formatFigure(value));

    return {
      kind: 'chain',
      prompt: `Llama-2-13B must serve a peak of **${rate} QPS** on A100s. Requests average **${prompt} tokens** in and **${output}** out, and a busy replica takes about **${TPOT_MS} ms** a token. Each has a pool of **${POOL_GB} GB** at **${TOKEN_MB} MB a token**, and you plan to fill **${100 * FULLEST}%** of it. A slip is charged once, and then your fleet is run.`,
      parts,
      tryOut(answers) {
        const count = Math.max(1, Math.min(200, Math.ceil(answers.replicas)));
        const withMean = (mean: number) => lognormal(Math.round(mean / Math.exp(SIGMA ** 2 / 2)), SIGMA);
        const traffic = {
          rate,
          seconds: SECONDS,
          promptTokens: withMean(prompt),
          outputTokens: withMean(output),
        };
        const run = simulate(
          botOnGpu(traffic, { model: 'llama-2-13b', gpu: 'a100', replicas: count }, { seed }),
        );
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
              title: `Your ${formatCount(count, 'replica')}, simulated: p99 TTFT`,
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
      solution: `${output} × ${TPOT_MS} ms = ${seconds} s. ${rate} × ${seconds} = ${inFlight} in flight. Each holds ${prompt + output} × ${TOKEN_MB} MB = ${gb} GB, so a replica takes ${FULLEST} × ${POOL_GB} ÷ ${gb} = ${each}. That makes **${replicas} replicas**.`,
    };
  },
} satisfies Exercise;
