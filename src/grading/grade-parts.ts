import { InputError } from '#text/input-error.ts';
import { describeCheck } from './describe-check.ts';
import type { Chain, Choice, Diagnose, Part, Verdict } from './exercise.ts';
import { amountsIn, gradeEstimate } from './grade-estimate.ts';

export function gradeChoice({ options, key, alsoRight }: Choice, id: string): Verdict {
  const option = options.find((candidate) => candidate.id === id);
  if (!option) throw new InputError('Pick one of the options first.');
  return { status: id === key || alsoRight?.includes(id) ? 'right' : 'wrong', feedback: option.feedback };
}

export function gradePart(part: Part, answers: Record<string, string>) {
  try {
    const text = answers[part.id] ?? '';
    const { status, feedback } =
      part.kind === 'estimate' ? gradeEstimate(part, text) : gradeChoice(part, text);
    return { text: `${part.label} ${feedback}`, met: status === 'right' };
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${part.label} ${error.message}`) : error;
  }
}

export function verdictOnParts(details: NonNullable<Verdict['details']>): Verdict {
  const met = details.filter((detail) => detail.met).length;
  return {
    status: met === details.length ? 'right' : 'wrong',
    feedback: `${met} of ${details.length} parts are right.`,
    credit: met / details.length,
    details,
  };
}

export function gradeChain(chain: Chain, answers: Record<string, string>): Verdict {
  const reference = chain.parts({});
  const exact = reference.map((part) => gradePart(part, answers));
  const amounts = Object.fromEntries(reference.map(({ id, unit }) => [id, amountsIn(unit, answers[id])[0]]));
  const carried = chain.parts(amounts).map((part) => gradePart(part, answers));
  const verdict = verdictOnParts(
    reference.map(({ label }, i) => {
      if (exact[i].met || !carried[i].met) return exact[i];
      return {
        text: `${label} That follows from your earlier figures, so it costs you nothing more.`,
        met: true,
      };
    }),
  );
  const { checks, panels } = chain.tryOut(amounts);
  return { ...verdict, details: [...verdict.details!, ...checks.map(describeCheck)], panels };
}

export function gradeDiagnosis({ parts, fixes, tryOut }: Diagnose, answers: Record<string, string>): Verdict {
  const details = parts.map((part) => gradePart(part, answers));
  const fix = fixes.find(({ id }) => id === answers.fix);
  if (!fix) throw new InputError('Choose a fix to apply.');
  const { checks, panels } = tryOut(fix.id);
  const verdict = verdictOnParts([
    ...details,
    { text: `Your fix: ${fix.feedback}`, met: checks.every(({ met }) => met) },
  ]);
  return { ...verdict, details: [...verdict.details!, ...checks.map(describeCheck)], panels };
}
