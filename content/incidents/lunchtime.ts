import { drillExercise, ONSET_SECONDS } from '../drill.ts';

export default drillExercise({
  title: 'Lunchtime',
  page: 'ErrorRate: over 5%',
  complaint: 'Every few tries it says something went wrong. When it works, it is quick.',
  setUp: {
    traffic: { rate: 12, rateChanges: [{ atSeconds: ONSET_SECONDS, rate: 30 }] },
    fleet: { maxConcurrent: 16 },
  },
  cause: 'limit',
  evidence: ['errors', 'queue'],
  goal: { mostReplicas: 4 },
  fixes: [
    {
      text: 'Raise the concurrency limit to 96',
      works: true,
      fleet: { maxConcurrent: 96 },
      outcome: 'The servers had the capacity all along.',
    },
    {
      text: 'Go from three replicas to four',
      server: { replicas: 4 },
      outcome: 'That buys 16 more places, on a GPU that could hold far more.',
    },
    {
      text: 'Have clients retry twice, at once',
      clients: { retries: 2, backoff: 'immediate' },
      outcome: 'The retries meet the same limit.',
    },
    {
      text: 'Raise the batch limit to 1,024',
      server: { maxSeqs: 1024 },
      outcome: 'Requests were refused before they reached the batch.',
    },
  ],
  debrief:
    'A limit on concurrent requests had been set low, and ordinary growth reached it. Those let in were served at once, so the latency panels stayed green. Raising a limit helps only when, as here, there is capacity behind it; otherwise it turns refusals into waiting.',
  chapter: { slug: 'overload', title: 'Overload' },
  report: 'https://github.com/huggingface/text-generation-inference/issues/439',
});
