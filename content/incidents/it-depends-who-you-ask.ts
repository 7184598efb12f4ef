import { drillExercise } from '../drill.ts';
import { ONSET_SECONDS } from '../drill-run.ts';

export default drillExercise({
  title: 'It depends who you ask',
  revision: 2,
  page: 'SlowFirstToken: p99 over 2 s',
  complaint: 'It is terrible for me, and fine for the person at the next desk.',
  setUp: {
    traffic: { rate: 30 },
    fleet: { faults: [{ kind: 'slow-clocks', atSeconds: ONSET_SECONDS, replica: 1, clockShare: 0.3 }] },
  },
  cause: 'clocks',
  evidence: ['clocks', 'balance'],
  fixes: {
    restart: { works: true, outcome: 'The slow card is out of the fleet. Tell whoever looks after it.' },
    'least-load': {
      works: true,
      outcome:
        'The slow replica now gets only what it can finish. Its few users still see slower text, so it needs mending.',
    },
    'more-retries': { outcome: 'The unlucky get an answer in the end, a minute late.' },
    'admit-72': { outcome: 'The unlucky are now refused at once, where before they waited.' },
    'four-replicas': { outcome: 'A quarter of users now have a bad time, where it was a third.' },
    'retry-budget': { outcome: 'These clients were not retrying, so nothing changes.' },
  },
  debrief:
    'One GPU lowered its clock, with no error, and round robin went on giving it a third of the work. The report is from a desktop machine, where step time tracked the clock almost exactly; we found no public one from a data centre.',
  chapter: { slug: 'gpu-signals', title: 'The card and the pager' },
  report: 'https://github.com/jundot/omlx/issues/2689',
});
