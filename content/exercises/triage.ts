import type { Exercise } from '#grading/exercise.ts';
import { chooseBySign } from '../signs.ts';

// Queue, inference, waiting, batch, answer tokens, ms a token. A healthy day is the first column below.
const USUAL = ['0.02 s', '3 s', '0', '30', '200', '15 ms'];
const CASES = [
  {
    id: 'capacity',
    now: ['9 s', '8 s', '140', '120', '200', '40 ms'],
    text: 'Too little capacity: add replicas, or shed',
    sign: 'a long queue behind a batch that has grown large',
  },
  {
    id: 'memory',
    now: ['9 s', '2 s', '90', '9', '200', '10 ms'],
    text: 'Reservations have filled the cache: look at the prompts and `max_new_tokens`',
    sign: 'a long queue beside a batch that has shrunk',
  },
  {
    id: 'answers',
    now: ['0.02 s', '11 s', '0', '110', '620', '18 ms'],
    text: 'The pace is much the same: answers have grown',
    sign: 'inference rising with answer length, at much the same pace',
  },
  {
    id: 'stalls',
    now: ['0.03 s', '3.4 s', '0', '34', '200', '17 ms'],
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

export default {
  title: 'Triage a TGI server',
  revision: 1,
  rubric: ['correctness'],
  variant(dice) {
    const actual = dice.pick(CASES);
    return {
      kind: 'choose',
      prompt: 'People say that the bot has become slow. What is your first conclusion?',
      table: [['', 'Usually', 'Now'], ...ROWS.map((name, i) => [name, USUAL[i], actual.now[i]])],
      ...chooseBySign(CASES, actual),
      hints: [
        'Has the queue grown, or inference, or neither?',
        'If it is the queue, look at the batch. If it is inference, look at the answers.',
      ],
      solution: `**${actual.text.replaceAll('`', '')}.** The sign is ${actual.sign}.`,
    };
  },
} satisfies Exercise;
