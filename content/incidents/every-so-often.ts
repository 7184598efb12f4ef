import { drillExercise } from '../drill.ts';

/** Two of them fall in the minutes on the dashboard, and one in those that are judged. */
const RUSHES_AT_SECONDS = [30, 570, 1110, 1650];

export default drillExercise({
  title: 'Every so often',
  revision: 2,
  page: 'SlowFirstToken: p99 over 2 s, for the second time in ten minutes',
  complaint: 'It is awful for a couple of minutes, and by the time I report it, it is fine.',
  setUp: {
    traffic: {
      rate: 10,
      rateChanges: RUSHES_AT_SECONDS.flatMap((atSeconds) => [
        { atSeconds, rate: 48 },
        { atSeconds: atSeconds + 90, rate: 10 },
      ]),
    },
    server: { replicas: 1 },
    fleet: { routing: 'least-load', autoscaler: { signal: 'waiting', target: 20, maxReplicas: 4 } },
  },
  cause: 'late',
  evidence: ['replicas', 'traffic'],
  fixes: {
    'four-replicas': { works: true, outcome: 'The capacity is there before the rush is.' },
    autoscale: { outcome: 'You pay for more replicas, and the next rush goes just as badly.' },
    'scale-sooner': {
      outcome: 'It decides no more than a few seconds sooner, and the next rush goes just as badly.',
    },
    'more-retries': { outcome: 'The queue is long, not broken. Retries lengthen it.' },
    'admit-72': { outcome: 'Those let in start quickly, and most of each rush is turned away.' },
    restart: { outcome: 'The new machines do just as the old ones did.' },
  },
  debrief:
    'A mailing goes out every nine minutes and brings a 90-second rush. The autoscaler notices at once, but a replica takes two minutes to load, and it is removed again before the next rush. In the report, start-up took 110 s, and a local copy of the model cut it to 52.',
  chapter: { slug: 'overload', title: 'Overload' },
  report: 'https://github.com/llm-d/llm-d-autoscaling/issues/1433',
});
