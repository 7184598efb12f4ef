import type { Exercise } from '#grading/exercise.ts';

const ASPECTS = [
  {
    id: 'loop',
    row: 'Sending',
    sound: ['Poisson, at the peak rate', 'replayed from the busiest hour'],
    flawed: ['16 workers, each asking again when answered', 'at the peak rate, never more than 8 in flight'],
    fix: 'Send on a schedule, with no cap on requests in flight',
    why: 'The sender slows down when the server does, so the queue is never timed.',
    fine: 'Requests already go out whatever the server is doing.',
  },
  {
    id: 'lengths',
    row: 'Lengths',
    sound: ['drawn from last week’s log', 'real prompts, answered in full'],
    flawed: ['1,500 in and 200 out, the production means', 'real prompts, every answer forced to 200 tokens'],
    fix: 'Let lengths vary as they do in production',
    why: 'With no long answers, nothing holds the others up.',
    fine: 'The lengths are already real ones.',
  },
  {
    id: 'size',
    row: 'Sample',
    sound: ['20,000 requests, three times', '12,000 requests, five times'],
    flawed: ['150 requests, once', '80 requests, twice'],
    fix: 'Send many more requests in each run',
    why: 'That p99 rests on one or two requests, and short runs lean hopeful.',
    fine: 'Each run has over a hundred requests beyond its p99.',
  },
  {
    id: 'summary',
    row: 'p99',
    sound: [
      'of all requests pooled, failures counted as slowest',
      'of each whole run, failures counted as slowest',
    ],
    flawed: ['of each second, then averaged', 'of the requests that did not time out'],
    fix: 'Compute p99 over every request that was sent',
    why: 'The slowest requests have been averaged away or left out.',
    fine: 'Every request is already in the ranking.',
  },
];

export default {
  title: 'Fix the load test',
  revision: 1,
  rubric: ['rigour'],
  variant(dice) {
    const flaw = dice.pick(ASPECTS);
    return {
      kind: 'choose',
      prompt: 'A chat service passed this test, and then missed its p99 in production. What do you change?',
      table: [
        ['The test', 'How it was done'],
        ...ASPECTS.map((aspect) => [aspect.row, dice.pick(aspect === flaw ? aspect.flawed : aspect.sound)]),
      ],
      key: flaw.id,
      options: ASPECTS.map((aspect) => ({
        id: aspect.id,
        text: aspect.fix,
        feedback: aspect === flaw ? aspect.why : aspect.fine,
      })),
      hints: [
        'Three rows are sound. For each, ask whether a slow moment could go unrecorded.',
        `Look again at “${flaw.row}”.`,
      ],
      solution: `**${flaw.fix}.** ${flaw.why}`,
    };
  },
} satisfies Exercise;
