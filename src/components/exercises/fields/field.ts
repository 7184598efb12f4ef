import type { Verdict } from '#grading/exercise.ts';
import type { Form, Question } from '#grading/question.ts';

/** One input for each kind of exercise. Each edits an answer and knows nothing of grading. */
export interface Field<Kind extends Question['form']['kind'], Value> {
  exercise: string;
  question: Question;
  form: Form<Kind>;
  answer: Value;
  /** Every change is stored as a draft. */
  onChange(answer: Value): void;
  isExam?: boolean;
  /** The verdict on this very answer, once there is one. */
  verdict?: Verdict;
}
