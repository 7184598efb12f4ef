import { loadExercise } from '#content/exercises.ts';
import { deal } from '#grading/question.ts';
import { itemsOf } from '#views/class/assignment.ts';
import { answersTo } from './answers.ts';

/** `moves` is what the learner does on every exercise: 'right', 'wrong' or 'solution'. */
export async function handInOf(assignment, name, moves, savedAtMs = 1) {
  const events = [];
  for (const { id, load, seed } of itemsOf(assignment, name)) {
    const { variant, question } = deal(await loadExercise(load), seed);
    const { right, wrong } = answersTo(variant, question.form);
    const on = { exercise: id, revision: question.revision, seed };
    events.push(
      ...moves.map((move) =>
        move === 'solution'
          ? { kind: move, ...on }
          : {
              kind: 'attempt',
              ...on,
              fingerprint: question.fingerprint,
              answer: move === 'right' ? right : wrong.at(-1),
            },
      ),
    );
  }
  return { format: 'latency-lab-hand-in', version: 1, name, savedAtMs, assignment, events };
}
