import type { Exercise } from '#grading/exercise.ts';
import { formatNumber } from '#text/format.ts';
import { chooseBySign } from '../signs.ts';

// Each case multiplies a usual day's rate of finishing, answer length and time per token.
const CASES = [
  {
    id: 'capacity',
    times: { rate: 1.5, tokens: 1, tokenMs: 2.5 },
    isQueued: true,
    text: 'Too little capacity: add replicas, or shed',
    sign: 'a long queue behind a batch that has grown large',
  },
  {
    id: 'memory',
    times: { rate: 0.45, tokens: 1, tokenMs: 0.7 },
    isQueued: true,
    text: 'Reservations have filled the cache: look at the prompts and `max_new_tokens`',
    sign: 'a long queue beside a batch that has shrunk',
  },
  {
    id: 'answers',
    times: { rate: 1, tokens: 3, tokenMs: 1.2 },
    isQueued: false,
    text: 'The pace is much the same: answers have grown',
    sign: 'inference rising with answer length, at much the same pace',
  },
  {
    id: 'stalls',
    times: { rate: 1, tokens: 1, tokenMs: 1.1 },
    isQueued: false,
    text: 'These series cannot show it: time single gaps at the client',
    sign: 'complaints with every mean nearly normal',
  },
];
const ROWS = [
  'Mean queue',
  'Mean inference',
  'tgi_queue_size',
  'Batch size',
  'Mean answer, tokens',
  'Mean time per token',
];

/** By Little's law, so that the readings agree with each other. */
function readingsOf(rate: number, tokens: number, tokenMs: number, queueSeconds: number): string[] {
  const inferenceSeconds = (tokens * Math.round(tokenMs)) / 1000;
  return [
    `${queueSeconds} s`,
    `${formatNumber(inferenceSeconds, 1)} s`,
    formatNumber(rate * queueSeconds),
    formatNumber(rate * inferenceSeconds),
    formatNumber(tokens),
    `${Math.round(tokenMs)} ms`,
  ];
}

export default {
  title: 'Triage a TGI server',
  revision: 2,
  rubric: ['correctness'],
  variant(dice) {
    const actual = dice.pick(CASES);
    const [rate, tokens, tokenMs] = [
      dice.pick([4, 6, 8, 10]),
      dice.pick([120, 200, 300]),
      dice.pick([12, 15, 20]),
    ];
    const { times, isQueued } = actual;
    const queueSeconds = dice.pick(isQueued ? [5, 9, 14] : [0.02, 0.03]);
    const usual = readingsOf(rate, tokens, tokenMs, 0.02);
    const now = readingsOf(rate * times.rate, tokens * times.tokens, tokenMs * times.tokenMs, queueSeconds);
    return {
      kind: 'choose',
      prompt:
        'People say that the bot has become slow. These readings are invented, and typical. What is your first conclusion?',
      table: [['', 'Usually', 'Now'], ...ROWS.map((name, i) => [name, usual[i], now[i]])],
      ...chooseBySign(CASES, actual),
      hints: [
        'Has the queue grown, or inference, or neither?',
        'If it is the queue, look at the batch. If it is inference, look at the answers.',
      ],
      solution: `**${actual.text.replaceAll('`', '')}.** The sign is ${actual.sign}.`,
    };
  },
} satisfies Exercise;
