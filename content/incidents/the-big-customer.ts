import { drillExercise, ONSET_SECONDS } from '../drill.ts';

export default drillExercise({
  title: 'The big customer',
  page: 'SlowTokens: p99 ITL over 100 ms',
  complaint: 'The text keeps freezing for a moment, and then carries on.',
  setUp: {
    traffic: { rate: 12 },
    server: { maxBatchedTokens: 8192 },
    fleet: { faults: [{ kind: 'longer-prompts', atSeconds: ONSET_SECONDS, factor: 10, share: 0.15 }] },
  },
  cause: 'stalls',
  evidence: ['itl', 'lengths'],
  goal: { mostReplicas: 4, itlMs: 100, goodShare: 0.9 },
  fixes: [
    {
      text: 'Cut the chunk size to 1,024',
      works: true,
      server: { maxBatchedTokens: 1024 },
      outcome: 'A long prompt now takes many short steps, with a token for everyone in each.',
    },
    {
      text: 'Raise the chunk size to 16,384',
      server: { maxBatchedTokens: 16_384 },
      outcome: 'Each freeze is now longer.',
    },
    {
      text: 'Switch to an fp8 cache',
      server: { kvCache: 'fp8' },
      outcome: 'That shortens the gaps that were already short.',
    },
    {
      text: 'Lower the batch limit to 32',
      server: { maxSeqs: 32 },
      outcome: 'The frozen streams were frozen by one prompt, however few they were.',
    },
    { text: 'Restart the replicas', restarts: true, outcome: 'The same prompts arrive at the new ones.' },
  ],
  debrief:
    'One customer began sending whole documents. Each went into a step in chunks of 8,192 tokens, and every stream on that replica waited for it. In the report, two long prompts took a stream from 27 tokens a second to one every five.',
  chapter: { slug: 'latency-budget', title: 'The latency budget' },
  report: 'https://github.com/blazux/qwen3.8-Flash-DGX/issues/9',
});
