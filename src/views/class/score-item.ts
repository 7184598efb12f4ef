import { loadExercise } from '#content/exercises.ts';
import { creditsOf, markOf, type Move, scoresOf } from '#grading/credit.ts';
import type { Variant, Verdict } from '#grading/exercise.ts';
import { grade } from '#grading/grade.ts';
import { deal } from '#grading/question.ts';
import type { HandInEvent } from './hand-in.ts';

export interface Score {
  /** From 0 to 1. Null if the exercise has changed, or is unknown, so that it cannot be graded. */
  first: number | null;
  best: number | null;
  attempts: number;
  sawSolution: boolean;
  mistakes: string[];
  /** A first answer was right, and earned less only because that browser had already shown the answer. */
  wasRightButSeen: boolean;
}

/** Version 1 recorded no mark, and read `5 / 2 thousand` as 2,500. */
const READ_ANEW = /[-+/÷].*thousand/i;

/** Feedback speaks of "that", so an option that was chosen is named before it. */
function mistakeIn(variant: Variant, answer: unknown, { feedback, details }: Verdict): string {
  const place = details?.findIndex(({ met }) => !met) ?? -1;
  const told = (details?.[place]?.text ?? feedback).replace(/You gave .*?\. /, '');
  const part = variant.kind === 'diagnose' ? variant.parts[place] : undefined;
  const [choice, id] = part ? [part, (answer as Record<string, string>)[part.id]] : [variant, answer];
  const chosen = choice.kind === 'choose' && choice.options.find((option) => option.id === id);
  return chosen ? `Chose: ${chosen.text.replace(/(?<![.”])$/, '.')} ${chosen.feedback}` : told;
}

/** Marks one learner's answers to one exercise again. `load` names the exercise. */
export async function scoreItem(load: string, events: HandInEvent[]): Promise<Score> {
  const attempts = events.filter(({ kind }) => kind === 'attempt').length;
  const changed = {
    first: null,
    best: null,
    attempts,
    sawSolution: false,
    mistakes: [],
    wasRightButSeen: false,
  };
  const exercise = await (async () => loadExercise(load))().catch(() => null);
  if (!exercise || events.some(({ revision }) => revision !== exercise.revision)) return changed;

  const dealt = new Map<number, ReturnType<typeof deal>>();
  const [moves, mistakes] = [[] as Move[], [] as string[]];
  for (const event of events) {
    if (event.kind !== 'attempt') {
      moves.push({ ...event, mark: 0 });
      continue;
    }
    const { seed } = event;
    const { variant, question } = dealt.get(seed) ?? dealt.set(seed, deal(exercise, seed)).get(seed)!;
    const print = event.keyprint === undefined ? 'fingerprint' : 'keyprint';
    if (question[print] !== event[print]) return changed;
    if (event.mark === undefined && READ_ANEW.test(JSON.stringify(event.answer))) return changed;
    const verdict = grade(variant, event.answer);
    const mark = markOf(verdict);
    // An unreadable answer is never recorded, so this one was read differently at the time.
    if (verdict.status === 'unreadable' || mark !== (event.mark ?? mark)) return changed;
    moves.push({ ...event, mark });
    if (verdict.status === 'wrong') mistakes.push(mistakeIn(variant, event.answer, verdict));
  }
  const scores = scoresOf(creditsOf(moves));
  const wasRightButSeen = scores.best < 1 && moves[0]?.mark === 1 && moves[0].terms?.isFresh === false;
  return { ...scores, mistakes, wasRightButSeen };
}
