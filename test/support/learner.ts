import { dealExercise } from '#content/exercises.ts';
import { grade } from '#grading/grade.ts';
import { handInOf, learnersOf, workOf } from '#progress/learners.ts';
import { sittingAt } from '#progress/sitting.ts';
import { standingOf } from '#progress/standing.ts';
import { createProgressStore } from '#progress/store.ts';
import { assignmentKey } from '#views/class/assignment.ts';
import * as dealer from '#views/class/dealer.ts';
import { gradeFiles } from '#views/class/gradebook.ts';
import { answersTo } from './answers.ts';
import { memoryStorage } from './memory-storage.ts';

export const graded = (...handIns) =>
  gradeFiles(
    handIns.map((each, i) => new File([typeof each === 'string' ? each : JSON.stringify(each)], `${i}.json`)),
  );

const worked = new Map();
/** A drill takes a second to mark, so each result is kept for the next test. */
function once(work, ...inputs) {
  const key = JSON.stringify(inputs);
  return worked.get(key) ?? worked.set(key, work()).get(key);
}

/** One browser, driven through the same actions as an exercise's card. */
export function browser() {
  const storage = memoryStorage();
  const store = createProgressStore(() => storage);
  const entries = () => store.current().entries;

  async function card(id, recordAs = id, seed = 1) {
    const sitting = sittingAt(store, dealer, { id, recordAs });
    const answers = () => once(() => answersTo(self.variant, self.question.form), id, self.question.seed);
    const verdictOn = (answer) => once(() => grade(self.variant, answer), id, self.question.seed, answer);
    const self = {
      ...(await dealExercise(id, seed)),
      key: () => answers().right,
      slip: () => answers().wrong.find((answer) => verdictOn(answer).status === 'wrong'),
      offer: () => sitting.offer(self.question),
      reveal: () => sitting.reveal(self.question),
      standing: () => standingOf(entries(), recordAs),
      async answer(answer) {
        const verdict = verdictOn(answer);
        await sitting.attempt(self.question, answer, verdict);
        return verdict.status === 'right';
      },
      async newNumbers(from = seed + 1) {
        return Object.assign(self, await dealExercise(id, await sitting.deal(from)));
      },
    };
    return self;
  }

  function assigned(assignment) {
    const learner = () => learnersOf(entries(), assignment).at(-1);
    const sign = (name, id) =>
      store.record({ kind: 'learner', assignment: assignmentKey(assignment), learner: id, name });
    return {
      begin: (name) => sign(name, undefined),
      rename: (name) => sign(name, learner().id),
      async open(index = 0) {
        const { load, recordAs, seed } = workOf(assignment, learner())[index];
        return (await card(load, recordAs, seed)).newNumbers(seed);
      },
      handIn: (savedAtMs = 1) => handInOf(entries(), assignment, learner(), savedAtMs),
    };
  }

  return { store, entries, card, assigned };
}

export const assignmentOf = (...exercises) => ({ version: 1, title: 'Week 1', chapters: [], exercises });

/** A browser in which `name` has begun an assignment. */
export function begun(assignment, name, on = browser()) {
  const work = on.assigned(assignment);
  work.begin(name);
  return { ...on, ...work };
}

/** The first and best totals of each row. */
export const totalsOf = async (...handIns) =>
  (await graded(...handIns)).assignments.flatMap(({ learners }) =>
    learners.map(({ name, first, best }) => [name, first, best]),
  );
