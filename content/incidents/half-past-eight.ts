import { drillExercise, ONSET_SECONDS } from '../drill.ts';

export default drillExercise({
  title: 'Half past eight',
  page: 'ErrorRate: over 50%',
  complaint: 'Nothing has worked for minutes. I thought you said the rush was over.',
  setUp: {
    traffic: {
      rate: 30,
      rateChanges: [
        { atSeconds: ONSET_SECONDS, rate: 90 },
        { atSeconds: ONSET_SECONDS + 60, rate: 30 },
      ],
    },
    server: { maxSeqs: 64 },
    clients: { timeoutMs: 10_000, retries: 2, backoff: 'exponential' },
  },
  cause: 'retries',
  evidence: ['traffic'],
  goal: { mostReplicas: 4 },
  fixes: [
    {
      text: 'Limit retries to a tenth of requests',
      works: true,
      clients: { retryBudget: 0.1 },
      outcome: 'Attempts fall back under capacity, and the queue drains.',
    },
    {
      text: 'Refuse anything beyond 72 in flight on a replica',
      works: true,
      fleet: { maxConcurrent: 72 },
      outcome: 'Whatever is let in now finishes in time, so it is not sent again.',
    },
    {
      text: 'Add jitter to the retries',
      clients: { backoff: 'jitter' },
      outcome: 'They are spread out, and there are just as many.',
    },
    {
      text: 'Allow five retries, so that more get through',
      clients: { retries: 5 },
      outcome: 'Each failure now makes five more.',
    },
    {
      text: 'Go from three replicas to four',
      server: { replicas: 4 },
      outcome: 'That is plenty for the users, and not for three times the users.',
    },
  ],
  debrief:
    'A one-minute rush pushed the wait past the timeout. From then on every request timed out and was sent twice more, which was enough load to keep the wait past the timeout. The batch stayed tiny because each client left just as its turn came. The cause had been gone for seven minutes.',
  chapter: { slug: 'overload', title: 'Overload' },
  report: 'https://github.com/bytedance/deer-flow/pull/4294',
});
