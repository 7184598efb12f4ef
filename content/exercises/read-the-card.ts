import type { Exercise } from '#grading/exercise.ts';
import { chooseBySign } from '../signs.ts';

// GPU utilisation, compute, bandwidth, memory held, requests waiting.
const CASES = [
  {
    id: 'decode',
    readings: [100, 14, 72, 92, 0],
    text: 'Ordinary decode, limited by bandwidth',
    sign: 'high bandwidth with low compute',
  },
  {
    id: 'prefill',
    readings: [100, 58, 16, 92, 0],
    text: 'Mostly prefill, limited by arithmetic',
    sign: 'high compute with low bandwidth',
  },
  {
    id: 'resting',
    readings: [12, 1, 8, 92, 0],
    text: 'Reserved and resting: there is little to do',
    sign: 'everything low but the memory held, and nobody waiting',
  },
  {
    id: 'starved',
    readings: [35, 6, 22, 92, 60],
    text: 'Starved: something before the GPU cannot feed it',
    sign: 'an often idle card while requests wait',
  },
  {
    id: 'tiny',
    readings: [99, 3, 12, 92, 0],
    text: 'Many tiny pieces of work: poor kernels or a small batch',
    sign: 'a card that is always busy, with neither compute nor bandwidth high',
  },
];

export default {
  title: 'Read the card',
  revision: 1,
  rubric: ['correctness'],
  variant(dice) {
    const actual = dice.pick(CASES);
    return {
      kind: 'choose',
      prompt: 'These readings are invented, and typical. What is this GPU doing?',
      table: [
        ['GPU utilisation', 'Compute', 'Bandwidth', 'Memory held', 'Requests waiting'],
        actual.readings.map((value, i) => (i < 4 ? `${value}%` : `${value}`)),
      ],
      ...chooseBySign(CASES, actual),
      hints: [
        'Memory held is the same in every case. Ignore it.',
        'Is the card busy? If so, with what? If not, is anyone waiting?',
      ],
      solution: `**${actual.text}.** The sign is ${actual.sign}.`,
    };
  },
} satisfies Exercise;
