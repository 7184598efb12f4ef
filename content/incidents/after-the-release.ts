import { drillExercise } from '../drill.ts';
import { ONSET_SECONDS } from '../drill-run.ts';
import { lognormal } from '../bot-scenarios.ts';

export default drillExercise({
  title: 'After the release',
  revision: 2,
  page: 'SlowFirstToken: p99 over 2 s',
  complaint: 'It takes ages to start, and sometimes it stops halfway and thinks.',
  setUp: {
    // Trimmed so that a longer answer still fits the model's 4,096 tokens.
    traffic: {
      rate: 9,
      promptTokens: { ...lognormal(700, 0.3), max: 1500 },
      outputTokens: { ...lognormal(220, 0.4), max: 800 },
    },
    server: { model: 'llama-2-13b' },
    fleet: { faults: [{ kind: 'longer-answers', atSeconds: ONSET_SECONDS, factor: 3.2 }] },
  },
  cause: 'memory',
  evidence: ['kv', 'preemptions', 'lengths'],
  fixes: {
    fp8: {
      works: true,
      outcome:
        'Twice as many requests fit, and each step reads less. Now measure what it did to the answers.',
    },
    'big-batch': { outcome: 'The old limit was never reached.' },
    'small-chunk': { outcome: 'Prefill takes more steps, and the queue is as long as before.' },
    'least-load': { outcome: 'The load was already even.' },
    'six-replicas': { outcome: 'Users are served, at twice the bill and over your budget.' },
    cancel: { outcome: 'Requests were already ending when their clients left.' },
  },
  debrief:
    'A new system prompt made answers three times as long. Each request then held more cache for longer, the pool filled, and the server began to preempt. Nothing crashed. The number running rose about fivefold and then stopped, at what memory could hold: under a quarter of what the batch limit allows.',
  chapter: { slug: 'kv-cache', title: 'Slots cost memory' },
  report: 'https://github.com/vllm-project/vllm/issues/18115',
});
