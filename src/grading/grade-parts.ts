import { InputError } from '#text/input-error.ts';
import { describeCheck } from './describe-check.ts';
import type { Choice, Diagnose, Part, Verdict } from './exercise.ts';
import { gradeEstimate } from './grade-estimate.ts';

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

export function gradeDiagnosis({ parts, fixes, tryOut }: Diagnose, answers: Record<string, string>): Verdict {
  const details = parts.map((part) => gradePart(part, answers));
  const fix = fixes.find(({ id }) => id === answers.fix);
  if (!fix) throw new InputError('Choose a fix to apply.');
  const { checks, panels } = tryOut(
    fix.id,
    details.every(({ met }) => met),
  );
  const verdict = verdictOnParts([
    ...details,
    { text: `Your fix: ${fix.feedback}`, met: checks.every(({ met }) => met) },
  ]);
  return { ...verdict, details: [...verdict.details!, ...checks.map(describeCheck)], panels };
}
