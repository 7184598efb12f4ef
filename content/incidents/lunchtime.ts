import { drillExercise } from '../drill.ts';
import { ONSET_SECONDS } from '../drill-run.ts';

export default drillExercise({
  title: 'Lunchtime',
  revision: 2,
  page: 'SuccessRate: under 95%',
  complaint: 'Every few tries it says something went wrong. When it works, it is quick.',
  setUp: {
    traffic: { rate: 12, rateChanges: [{ atSeconds: ONSET_SECONDS, rate: 30 }] },
    fleet: { maxConcurrent: 16 },
  },
  cause: 'limit',
  evidence: ['errors', 'balance', 'connections', 'queue', 'phases', 'ttft'],
  fixes: {
    'admit-72': { works: true, outcome: 'The servers had the capacity all along.' },
    'four-replicas': {
      outcome: 'The errors fall by more than half, and about one user in ten still gets one.',
    },
    'more-retries': {
      outcome: 'Even fewer are answered in time: late retries take the places of first tries.',
    },
    'big-batch': { outcome: 'The old batch limit was never reached.' },
    autoscale: { outcome: 'There is no queue, so it takes replicas away.' },
    'least-load': { outcome: 'That helps a little, but every replica turns users away.' },
  },
  debrief:
    'A limit on concurrent requests had been set at 16 a replica, and the lunchtime traffic reached it: the load on a replica never passes that line, and nothing queues. Those let in were served at once, so the latency panels stayed green. Raising a limit helps only when, as here, there is capacity behind it; otherwise it turns refusals into waiting.',
  chapter: { slug: 'overload', title: 'Overload' },
  report: 'https://github.com/huggingface/text-generation-inference/issues/439',
});
