import type { Exercise } from '#grading/exercise.ts';
import { steps } from '../dealing.ts';
import { chooseBySign } from '../signs.ts';

const HELD = [90, 93];
const NONE = [0, 0];

// The range of each: GPU utilisation, compute, bandwidth, memory held, requests waiting.
const CASES = [
  {
    id: 'decode',
    readings: [[97, 100], [6, 20], [62, 82], HELD, NONE],
    text: 'Ordinary decode, limited by bandwidth',
    sign: 'high bandwidth with low compute',
  },
  {
    id: 'prefill',
    readings: [[97, 100], [52, 70], [10, 22], HELD, NONE],
    text: 'Mostly prefill, limited by arithmetic',
    sign: 'high compute with low bandwidth',
  },
  {
    id: 'resting',
    readings: [[12, 30], [1, 3], [4, 9], HELD, NONE],
    text: 'Reserved and resting: there is little to do',
    sign: 'everything low but the memory held, and nobody waiting',
  },
  {
    id: 'starved',
    readings: [[20, 40], [2, 6], [7, 15], HELD, [25, 120]],
    text: 'Starved: something before the GPU cannot feed it',
    sign: 'an often idle card while requests wait',
  },
  {
    id: 'tiny',
    readings: [[97, 100], [2, 6], [8, 18], HELD, NONE],
    text: 'Many tiny pieces of work: poor kernels or a small batch',
    sign: 'a card that is always busy, with neither compute nor bandwidth high',
  },
];

export default {
  title: 'Read the card',
  revision: 2,
  rubric: ['correctness'],
  variant(dice) {
    const actual = dice.pick(CASES);
    return {
      kind: 'choose',
      prompt: 'These readings are invented, and typical. What is this GPU doing?',
      table: [
        ['GPU utilisation', 'Compute', 'Bandwidth', 'Memory held', 'Requests waiting'],
        actual.readings.map(([low, high], i) => `${dice.pick(steps(low, high))}${i < 4 ? '%' : ''}`),
      ],
      ...chooseBySign(CASES, actual),
      hints: [
        'Memory held is much the same in every case. Ignore it.',
        'Is the card busy? If so, with what? If not, is anyone waiting?',
      ],
      solution: `**${actual.text}.** The sign is ${actual.sign}.`,
    };
  },
} satisfies Exercise;
