import { drillExercise, ONSET_SECONDS } from '../drill.ts';

export default drillExercise({
  title: 'A quiet afternoon',
  page: 'SlowFirstToken: p99 over 2 s',
  complaint: 'It gives up before it says anything. It was fine this morning.',
  setUp: {
    server: { maxSeqs: 64 },
    clients: { timeoutMs: 15_000, cancels: false },
    fleet: { faults: [{ kind: 'longer-answers', atSeconds: ONSET_SECONDS, factor: 40, share: 0.04 }] },
  },
  cause: 'abandoned',
  evidence: ['connections'],
  goal: { mostReplicas: 3, goodShare: 0.9 },
  fixes: [
    {
      text: 'Make the proxy pass disconnects on, and roll the replicas',
      works: true,
      restarts: true,
      clients: { cancels: true },
      outcome: 'A request now ends when its client leaves.',
    },
    { text: 'Roll the replicas', restarts: true, outcome: 'That clears them for a minute or two.' },
    {
      text: 'Have clients retry twice',
      clients: { retries: 2 },
      outcome: 'Now there are three copies of each request that nobody is waiting for.',
    },
    {
      text: 'Route to the least loaded replica',
      fleet: { routing: 'least-load' },
      outcome: 'They are all clogged.',
    },
  ],
  debrief:
    'A few requests began to run on for thousands of tokens. Their clients gave up after 15 s, but a proxy hid the disconnect, so each kept its slot to the end. In the report, one request went from 7,000 tokens to 23,000 after its client had gone.',
  chapter: { slug: 'overload', title: 'Overload' },
  report: 'https://github.com/sgl-project/sglang/issues/20623',
});
