import { drillExercise, ONSET_SECONDS } from '../drill.ts';

export default drillExercise({
  title: 'Every so often',
  page: 'SlowFirstToken: firing, resolved, firing',
  complaint: 'It is awful for a couple of minutes, and by the time I report it, it is fine.',
  setUp: {
    traffic: {
      rate: 10,
      rateChanges: [0, 1, 2].flatMap((rush) => [
        { atSeconds: ONSET_SECONDS + 600 * rush, rate: 48 },
        { atSeconds: ONSET_SECONDS + 600 * rush + 90, rate: 10 },
      ]),
    },
    server: { replicas: 1 },
    fleet: { routing: 'least-load', autoscaler: { signal: 'waiting', target: 20, maxReplicas: 4 } },
  },
  cause: 'late',
  evidence: ['replicas'],
  goal: { mostReplicas: 4 },
  fixes: [
    {
      text: 'Keep four replicas running',
      works: true,
      fleet: { autoscaler: { signal: 'waiting', target: 20, minReplicas: 4, maxReplicas: 4 } },
      outcome: 'The capacity is there before the rush is.',
    },
    {
      text: 'Let the autoscaler go to eight',
      fleet: { autoscaler: { signal: 'waiting', target: 20, maxReplicas: 8 } },
      outcome: 'Now more replicas arrive too late.',
    },
    {
      text: 'Scale when two are waiting, not twenty',
      fleet: { autoscaler: { signal: 'waiting', target: 2, maxReplicas: 4 } },
      outcome: 'It decides a few seconds sooner, and loading still takes two minutes.',
    },
    {
      text: 'Have clients retry twice',
      clients: { retries: 2 },
      outcome: 'The queue is long, not broken. Retries lengthen it.',
    },
  ],
  debrief:
    'A mailing goes out every ten minutes and brings a 90-second rush. The autoscaler notices at once, but a replica takes two minutes to load, and it is removed again before the next rush. In the report, start-up took 110 s, and a local copy of the model cut it to 52.',
  chapter: { slug: 'overload', title: 'Overload' },
  report: 'https://github.com/llm-d/llm-d-autoscaling/issues/1433',
});
