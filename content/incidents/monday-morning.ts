import { drillExercise } from '../drill.ts';
import { ONSET_SECONDS } from '../drill-run.ts';

export default drillExercise({
  title: 'Monday morning',
  revision: 2,
  page: 'SlowFirstToken: p99 over 2 s',
  complaint: 'It just sits there. Once it starts it seems all right.',
  setUp: { traffic: { rateChanges: [{ atSeconds: ONSET_SECONDS, rate: 48 }] }, server: { maxSeqs: 64 } },
  cause: 'traffic',
  evidence: ['traffic'],
  fixes: {
    'four-replicas': { works: true, outcome: 'Capacity passes the load, and the queue drains.' },
    'six-replicas': { outcome: 'Users are served, and it costs more than you were allowed.' },
    restart: { outcome: 'The new ones start with empty queues, which fill again.' },
    'admit-72': { outcome: 'Those let in start quickly, and the rest are turned away.' },
    'retry-budget': { outcome: 'These clients were not retrying, so nothing changes.' },
    affinity: { outcome: 'These prompts share nothing, and every replica is as busy as the next.' },
  },
  debrief:
    'Twice as many people arrived. The batch was soon at its limit, so the pace of answers stopped changing and all the growth went into the queue. In the report, time per token was the same at 150 clients as at 2,000, and the tester could not see where the rest had gone.',
  chapter: { slug: 'reading-metrics', title: 'Reading the server' },
  report: 'https://github.com/huggingface/text-generation-inference/issues/1221',
});
