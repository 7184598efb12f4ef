import type { Exercise } from '#grading/exercise.ts';

export default {
  title: 'Which queue is worse?',
  revision: 3,
  rubric: ['rigour', 'correctness'],
  variant(dice) {
    const [peak, step, level] = [dice.pick([70, 80, 95]), dice.pick([7, 8, 9]), dice.pick([2, 3])];
    const minutesToEmpty = dice.pick([1, 2, 4]);
    const queues = dice.shuffle([
      {
        id: 'growing',
        depths: [1, 2, 3, 4, 5, 6].map((minute) => minute * step + dice.pick([-1, 0, 1])),
        why: 'It never empties and rises every minute, so load is over capacity and it will not stop.',
      },
      {
        id: 'bouncing',
        depths: [0, peak, 4, 0, peak - 20, 0],
        why: 'It gets deep, and it drains at once: there is capacity to spare.',
      },
      {
        id: 'draining',
        depths: [5, 4, 3, 2, 1, 0].map((left) => (left + minutesToEmpty) * (step + 12)),
        why: 'Whatever happened is over: it falls every minute, and will soon be gone.',
      },
      {
        id: 'level',
        depths: [level, 0, level + 1, 1, 0, level],
        why: 'These are the ordinary clumps of random arrivals.',
      },
    ]);
    const name = (i: number) => ['Search', 'Billing', 'Support', 'Drafting'][i];
    const key = queues.findIndex(({ id }) => id === 'growing');
    return {
      kind: 'choose',
      prompt: 'Four services report their queues once a minute, oldest first. Which one needs you now?',
      table: [['', 'Requests waiting'], ...queues.map(({ depths }, i) => [name(i), depths.join(', ')])],
      key: name(key),
      options: queues.map(({ why }, i) => ({ id: name(i), text: name(i), feedback: why })),
      hints: [
        'Where will each be in half an hour?',
        'Depth matters less than whether it ever comes back to zero.',
      ],
      solution: `**${name(key)}.** ${queues[key].why} An alert on depth alone would have picked another.`,
    };
  },
} satisfies Exercise;
