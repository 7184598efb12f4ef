import { type Challenge, challengeSteps } from '#content/team-exercise.ts';

/** Undefined if `carryOn`, which is told the share done after each step, says to stop. */
export async function findChallenge(
  scenario: unknown,
  carryOn: (share: number) => boolean | Promise<boolean>,
): Promise<Challenge | undefined> {
  const steps = challengeSteps(scenario);
  let step = steps.next();
  while (!step.done) {
    if (!(await carryOn(step.value))) return undefined;
    step = steps.next();
  }
  return step.value;
}
