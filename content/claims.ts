import type { Dice } from '#grading/dice.ts';
import type { Exercise } from '#grading/exercise.ts';
import { dealUntil } from './dealing.ts';

/** Something often said that is wrong, the same point put soundly, and a reason that serves for both. */
export type Claim = (dice: Dice) => [wrong: string, sound: string, why: string];

/** Four lines from a design document, one of them wrong. */
export function claimReview(title: string, claims: Claim[]): Exercise {
  return {
    title,
    revision: 2,
    rubric: ['correctness', 'communication'],
    variant(dice) {
      // The wrong line is as often the longest as the shortest, so that its length says nothing.
      const shorterLines = dice.pick([0, 1, 2, 3]);
      const [[wrong, mended, why, place], ...others] = dealUntil(
        () =>
          dice
            .shuffle(claims)
            .slice(0, 4)
            .map((claim) => [...claim(dice), claims.indexOf(claim)] as const),
        ([[line], ...rest]) => rest.filter(([, sound]) => sound.length < line.length).length === shorterLines,
      );
      const challenged = { text: `“${wrong}”`, feedback: why };
      const lines = dice.shuffle([
        challenged,
        ...others.map(([, sound, reason]) => ({ text: `“${sound}”`, feedback: `That one holds. ${reason}` })),
      ]);
      return {
        kind: 'choose',
        prompt:
          'You are reviewing a colleague’s document. Three of these lines are sound. **Which one do you challenge?**',
        key: `line-${lines.indexOf(challenged)}`,
        gist: `claim-${place}`,
        options: lines.map((line, i) => ({ id: `line-${i}`, ...line })),
        hints: [
          'Put numbers to each line. Which one could you disprove on a napkin?',
          `Think about this: ${why}`,
        ],
        solution: `**Challenge this line:** “${wrong}” ${why} A sound version: “${mended}”`,
      };
    },
  };
}
