import { describeCheck } from './describe-check.ts';
import type { Chain, Verdict } from './exercise.ts';
import { amountsIn } from './grade-estimate.ts';
import { gradePart, verdictOnParts } from './grade-parts.ts';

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
