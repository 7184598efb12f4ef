import { drillExercise, ONSET_SECONDS } from '../drill.ts';
import { lognormal } from '../bot-scenarios.ts';

export default drillExercise({
  title: 'After the release',
  page: 'SlowFirstToken: p99 over 2 s',
  complaint: 'It takes ages to start, and sometimes it stops halfway and thinks.',
  setUp: {
    traffic: { rate: 9, promptTokens: lognormal(700, 0.3), outputTokens: lognormal(220, 0.4) },
    server: { model: 'llama-2-13b' },
    fleet: { faults: [{ kind: 'longer-answers', atSeconds: ONSET_SECONDS, factor: 3.2 }] },
  },
  cause: 'memory',
  evidence: ['kv', 'preemptions', 'lengths'],
  goal: { mostReplicas: 3 },
  fixes: [
    {
      text: 'Switch to an fp8 cache',
      works: true,
      server: { kvCache: 'fp8' },
      outcome:
        'Twice as many requests fit, and each step reads less. Now measure what it did to the answers.',
    },
    {
      text: 'Raise the batch limit to 1,024',
      server: { maxSeqs: 1024 },
      outcome: 'The old limit was never reached.',
    },
    {
      text: 'Cut the chunk size to 256',
      server: { maxBatchedTokens: 256 },
      outcome: 'The pauses were preemptions, not prefills.',
    },
    {
      text: 'Route to the least loaded replica',
      fleet: { routing: 'least-load' },
      outcome: 'They are all full.',
    },
    {
      text: 'Go from three replicas to six',
      server: { replicas: 6 },
      outcome: 'It works, at twice the bill.',
    },
  ],
  debrief:
    'A new system prompt made answers three times as long. Each request then held more cache for longer, the pool filled, and the server began to preempt. Nothing crashed, and the number running stayed far below its limit.',
  chapter: { slug: 'kv-cache', title: 'Slots cost memory' },
  report: 'https://github.com/vllm-project/vllm/issues/18115',
});
