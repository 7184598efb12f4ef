import { drillExercise } from '../drill.ts';
import { ONSET_SECONDS } from '../drill-run.ts';

export default drillExercise({
  title: 'The big customer',
  revision: 2,
  page: 'SlowTokens: p99 ITL over 100 ms',
  complaint: 'The text keeps freezing for a moment, and then carries on.',
  setUp: {
    traffic: { rate: 12 },
    server: { maxBatchedTokens: 8192 },
    fleet: { faults: [{ kind: 'longer-prompts', atSeconds: ONSET_SECONDS, factor: 5, share: 0.35 }] },
  },
  itlMs: 100,
  cause: 'stalls',
  evidence: ['itl', 'lengths'],
  fixes: {
    'small-chunk': {
      works: true,
      outcome: 'A long prompt now takes many short steps, with a token for everyone in each.',
    },
    'big-chunk': { outcome: 'The freezes are no shorter.' },
    fp8: { outcome: 'That shortens the gaps that were already short.' },
    'big-batch': { outcome: 'The old limit was never reached.' },
    restart: { outcome: 'The text freezes on the new ones too.' },
    'retry-budget': { outcome: 'These clients were not retrying, so nothing changes.' },
  },
  debrief:
    'One customer began sending whole documents, which came to a third of all requests. Up to 8,192 tokens of one went into a single step, and every stream on that replica waited for it. In the report, two long prompts took a stream from 27 tokens a second to one every five.',
  chapter: { slug: 'latency-budget', title: 'The latency budget' },
  report: 'https://github.com/blazux/qwen3.8-Flash-DGX/issues/9',
});
