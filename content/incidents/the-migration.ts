import { drillExercise } from '../drill.ts';
import { lognormal } from '../bot-scenarios.ts';

export default drillExercise({
  title: 'The migration',
  revision: 2,
  page: 'SlowFirstToken: p99 over 2 s',
  complaint: 'It has been slow ever since your maintenance window.',
  setUp: {
    traffic: {
      rate: 33,
      promptTokens: 6300,
      outputTokens: lognormal(100, 0.4),
      sharedPrefix: { groups: 165, tokens: 6000 },
    },
    fleet: { routing: 'prefix-affinity' },
  },
  deploy: { fleet: { routing: 'round-robin' } },
  cause: 'prefixes',
  evidence: ['hits'],
  fixes: {
    affinity: { works: true, outcome: 'Each replica again holds a third of the prefixes, and they fit.' },
    'least-load': { outcome: 'The load was already even.' },
    'four-replicas': { outcome: 'The fourth is soon as far behind as the others.' },
    int4: { outcome: 'That shortens decode steps, and the queue is as long as before.' },
    'big-chunk': { outcome: 'Prefill takes fewer steps, and the queue is as long as before.' },
    'small-chunk': { outcome: 'Prefill takes more steps, and the queue is as long as before.' },
  },
  debrief:
    'A new load balancer dealt requests out in turn. Each replica has its own cache, which could hold a third of the tenants’ long prompts but not all of them, so most prefill had to be done again. Once the wait reached the timeout, the batch and the KV in use fell to almost nothing, because clients gave up before their answers got going. In the report, routing by prefix cut mean TTFT from 3.5 s to 0.8 s.',
  chapter: { slug: 'throughput-levers', title: 'More from the same GPU' },
  report: 'https://github.com/sgl-project/sglang/pull/31170',
});
