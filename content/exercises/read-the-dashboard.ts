import type { Exercise } from '#grading/exercise.ts';
import { lognormal } from '../bot-scenarios.ts';
import { ONSET_SECONDS } from '../drill-run.ts';
import { dealDrill, type Drill } from '../drill.ts';
import afterTheRelease from '../incidents/after-the-release.ts';
import mondayMorning from '../incidents/monday-morning.ts';
import theBigCustomer from '../incidents/the-big-customer.ts';

const TITLE = 'Read the dashboard';
const UNCHANGED = {
  'least-load': { outcome: 'The load was already even.' },
  'more-retries': { outcome: 'Sending the same work again makes none of it quicker.' },
  'big-chunk': { outcome: 'Prefill takes fewer steps, and users are no better off.' },
};

/**
 * The causes that have been taught by chapter 7. Each borrows a drill's evidence and reading, but has a story and
 * figures of its own, and all offer the same fixes, so that a drill cannot be recognised from its words alone.
 */
export const CHAPTER_INCIDENTS: Drill[] = [
  {
    ...mondayMorning.drill,
    title: TITLE,
    complaint: 'I can make a cup of tea before the first word.',
    setUp: {
      traffic: { rate: 19, rateChanges: [{ atSeconds: ONSET_SECONDS, rate: 36 }] },
      server: { maxSeqs: 32 },
    },
    fixes: {
      ...UNCHANGED,
      'four-replicas': { works: true, outcome: 'Capacity passes the load, and the queue drains.' },
      fp8: { outcome: 'The cache was never short, and slightly quicker steps do not close the gap.' },
      'small-chunk': { outcome: 'Prefill takes more steps, and the queue goes on growing.' },
    },
    debrief:
      'A newsletter linked to the bot, and the number of users nearly doubled. Their requests were just like the earlier ones. Once every slot was taken, the rest could only wait.',
  },
  {
    ...theBigCustomer.drill,
    title: TITLE,
    page: 'SlowTokens: p99 ITL over 90 ms',
    complaint: 'The words come in lumps.',
    setUp: {
      traffic: { rate: 14 },
      server: { maxBatchedTokens: 8192 },
      fleet: { faults: [{ kind: 'longer-prompts', atSeconds: ONSET_SECONDS, factor: 4, share: 0.4 }] },
    },
    itlMs: 90,
    fixes: {
      ...UNCHANGED,
      'four-replicas': { outcome: 'Each stream meets fewer long prompts, and each one holds it up as long.' },
      fp8: { outcome: 'That shortens the gaps that were already short.' },
      'small-chunk': { works: true, outcome: 'Streams get a token between the pieces of each long prompt.' },
    },
    debrief:
      'Retrieval was changed to attach many more passages to some questions. Each such prompt was read in one or two large steps, and the streams beside it got nothing meanwhile.',
  },
  {
    ...afterTheRelease.drill,
    title: TITLE,
    complaint: 'It is slow to begin, and it talks so much more than it did.',
    setUp: {
      traffic: {
        rate: 9,
        promptTokens: { ...lognormal(800, 0.3), max: 1600 },
        outputTokens: { ...lognormal(240, 0.4), max: 800 },
      },
      server: { model: 'llama-2-13b' },
      fleet: { faults: [{ kind: 'longer-answers', atSeconds: ONSET_SECONDS, factor: 2.8 }] },
    },
    fixes: {
      ...UNCHANGED,
      'four-replicas': { outcome: 'A third more cache is not enough.' },
      fp8: { works: true, outcome: 'Twice as many requests fit. Now measure what it did to the answers.' },
      'small-chunk': { outcome: 'Prefill takes more steps, and the queue goes on growing.' },
    },
    debrief:
      'The bot was told to show its reasoning, and its answers nearly tripled. Each request held more cache for longer, so the pool filled, and newcomers waited for room.',
  },
];

export default {
  title: TITLE,
  revision: 3,
  offersNewNumbers: false,
  rubric: ['correctness', 'tradeoffs'],
  variant: (dice) =>
    dealDrill(dice.pick(CHAPTER_INCIDENTS), dice, ['ttft', 'itl', 'queue', 'traffic', 'lengths', 'kv']),
} satisfies Exercise;
