import { drillExercise, ONSET_SECONDS } from '../drill.ts';

export default drillExercise({
  title: 'Monday morning',
  page: 'SlowFirstToken: p99 over 2 s',
  complaint: 'It just sits there. Once it starts it seems all right.',
  setUp: { traffic: { rateChanges: [{ atSeconds: ONSET_SECONDS, rate: 50 }] }, server: { maxSeqs: 64 } },
  cause: 'traffic',
  evidence: ['traffic'],
  goal: { mostReplicas: 5 },
  fixes: [
    {
      text: 'Go from three replicas to five',
      works: true,
      server: { replicas: 5 },
      outcome: 'Capacity passes the load, and the queue drains.',
    },
    {
      text: 'Go from three replicas to eight',
      server: { replicas: 8 },
      outcome: 'It works, and costs more than you were allowed.',
    },
    {
      text: 'Restart the replicas',
      restarts: true,
      outcome: 'The new ones start with empty queues, which fill again.',
    },
    {
      text: 'Cut the chunk size to 256',
      server: { maxBatchedTokens: 256 },
      outcome: 'That spends TTFT and capacity, the two things you were short of.',
    },
    {
      text: 'Have clients retry twice',
      clients: { retries: 2 },
      outcome: 'Now the same people ask three times.',
    },
  ],
  debrief:
    'Twice as many people arrived. The batch was soon at its limit, so the pace of answers stopped changing and all the growth went into the queue. In the report, time per token was the same at 150 clients as at 2,000, and the tester could not see where the rest had gone.',
  chapter: { slug: 'reading-metrics', title: 'Reading the server' },
  report: 'https://github.com/huggingface/text-generation-inference/issues/1221',
});
