import { drillExercise, ONSET_SECONDS } from '../drill.ts';

export default drillExercise({
  title: 'It depends who you ask',
  page: 'SlowFirstToken: p99 over 2 s',
  complaint: 'It is terrible for me, and fine for the person at the next desk.',
  setUp: {
    traffic: { rate: 30 },
    fleet: { faults: [{ kind: 'slow-clocks', atSeconds: ONSET_SECONDS, replica: 1, clockShare: 0.3 }] },
  },
  cause: 'clocks',
  evidence: ['clocks', 'balance'],
  goal: { mostReplicas: 3 },
  fixes: [
    {
      text: 'Move the replicas to other machines',
      works: true,
      restarts: true,
      outcome: 'The hot card is out of the fleet. Tell whoever looks after it.',
    },
    {
      text: 'Route to the least loaded replica',
      works: true,
      fleet: { routing: 'least-load' },
      outcome: 'The slow replica now gets only what it can finish. It still needs mending.',
    },
    {
      text: 'Have clients retry twice',
      clients: { retries: 2 },
      outcome: 'They get an answer in the end, a minute late.',
    },
    {
      text: 'Refuse anything beyond 96 in flight on a replica',
      fleet: { maxConcurrent: 96 },
      outcome: 'The slow replica now refuses its excess, and it is still sent a third of everything.',
    },
  ],
  debrief:
    'One GPU lowered its clock, with no error, and round robin went on giving it a third of the work. The report is from a desktop machine, where step time tracked the clock almost exactly; we found no public one from a data centre.',
  chapter: { slug: 'gpu-signals', title: 'The card and the pager' },
  report: 'https://github.com/jundot/omlx/issues/2689',
});
