import { drillExercise } from '../drill.ts';
import { ONSET_SECONDS } from '../drill-run.ts';

export default drillExercise({
  title: 'Half past eight',
  revision: 2,
  page: 'SuccessRate: under 50%',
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
  fixes: {
    'retry-budget': { works: true, outcome: 'Attempts fall back under capacity, and the queue drains.' },
    'admit-72': { works: true, outcome: 'Whatever is let in now finishes in time, so it is not sent again.' },
    jitter: { outcome: 'They are spread out, and there are just as many.' },
    'more-retries': { outcome: 'Each user now makes six attempts, and all six time out.' },
    'four-replicas': { outcome: 'That is plenty for the users, and still almost nobody is answered.' },
    cancel: { outcome: 'Requests were already ending when their clients left.' },
  },
  debrief:
    'A one-minute rush pushed the wait past the timeout. From then on every request timed out and was sent twice more, which was enough load to keep the wait past the timeout. The batch shrank to almost nothing, because each client left just as its turn came. The rush had been over for seven minutes. Serving the rush itself would have taken about twice the replicas; ending the storm takes none. The report is a near relative: a hosted API sent 429s because traffic rose too steeply, and retries at fixed delays landed together. Jitter was part of that fix, beside a cap on calls in flight and a smaller retry budget. Jitter breaks up waves of retries but does not make them fewer, and here their number is the trouble.',
  chapter: { slug: 'overload', title: 'Overload' },
  report: 'https://github.com/bytedance/deer-flow/pull/4294',
});
