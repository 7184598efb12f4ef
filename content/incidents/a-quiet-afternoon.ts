import { drillExercise } from '../drill.ts';
import { ONSET_SECONDS } from '../drill-run.ts';

export default drillExercise({
  title: 'A quiet afternoon',
  revision: 2,
  page: 'SlowFirstToken: p99 over 2 s',
  complaint: 'It gives up before it says anything. It was fine this morning.',
  setUp: {
    server: { maxSeqs: 32 },
    clients: { timeoutMs: 15_000, cancels: false },
    fleet: { faults: [{ kind: 'longer-answers', atSeconds: ONSET_SECONDS, factor: 100, share: 0.006 }] },
  },
  cause: 'abandoned',
  evidence: ['connections'],
  fixes: {
    cancel: {
      works: true,
      outcome:
        'A request now ends when its client leaves. The few answers that run on still time out, so cap their length next.',
    },
    restart: { outcome: 'That helps for a few minutes, and then the new replicas clog as the old ones did.' },
    'small-chunk': {
      outcome: 'The new replicas that this takes start empty, and then clog as the old ones did.',
    },
    'least-load': { outcome: 'They are all clogged.' },
    'retry-budget': { outcome: 'These clients were not retrying, so nothing changes.' },
    affinity: { outcome: 'These prompts share nothing, and every replica stays clogged.' },
  },
  debrief:
    'A few requests began to run on for many thousands of tokens. Their clients gave up after 15 s, but a proxy hid the disconnect, so each kept its slot to the end. In the report, one request went from 7,000 tokens to 23,000 after its client had gone.',
  chapter: { slug: 'overload', title: 'Overload' },
  report: 'https://github.com/sgl-project/sglang/issues/20623',
});
