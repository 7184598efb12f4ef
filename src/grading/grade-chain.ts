import { describeCheck } from './describe-check.ts';
import type { Amount, Chain, Verdict } from './exercise.ts';
import { gradePart, verdictOnParts } from './grade-parts.ts';
import { isWithin } from './tolerance.ts';
import { readAmount } from './typed/read-amount.ts';

/** A wrong figure is worth building on if it is a known mistake, or no more than a factor of two out. */
const isSlip = (amount: number, { value, tolerance, mistakes }: Amount): boolean =>
  (amount >= value / 2 && amount <= value * 2) ||
  mistakes.some((known) => isWithin(amount, known.value, tolerance));

/** A slip is charged once. A right figure is carried at its true value, so that tolerances do not pile up. */
export function gradeChain(chain: Chain, answers: Record<string, string>): Verdict {
  const amounts: Record<string, number> = {};
  const carried: Record<string, number> = {};
  const details = chain.parts({}).map((reference, i) => {
    const { id, label, unit } = reference;
    const marked = gradePart(reference, answers);
    const following = chain.parts(carried)[i];
    amounts[id] = readAmount(answers[id], unit);
    if (marked.met) {
      carried[id] = reference.value;
      return marked;
    }
    if (isSlip(amounts[id], following)) carried[id] = amounts[id];
    return gradePart(following, answers).met
      ? { text: `${label} That follows from your earlier figures, so it costs you nothing more.`, met: true }
      : marked;
  });
  const verdict = verdictOnParts(details);
  const { checks, panels } = chain.tryOut(amounts);
  return { ...verdict, details: [...details, ...checks.map(describeCheck)], panels };
}
