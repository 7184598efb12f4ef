import type { Exercise } from '#grading/exercise.ts';

/** Something often said that is wrong, the same point put soundly, and the reason. */
export type Claim = [wrong: string, sound: string, why: string];

/** Four lines from a design document, one of them wrong. */
export function claimReview(title: string, claims: Claim[]): Exercise {
  return {
    title,
    revision: 1,
    rubric: ['correctness', 'communication'],
    variant(dice) {
      const [[wrong, mended, why], ...others] = dice.shuffle(claims).slice(0, 4);
      return {
        kind: 'choose',
        prompt:
          'You are reviewing a colleague’s document. Three of these lines are sound. **Which one do you challenge?**',
        key: 'wrong',
        options: [
          { id: 'wrong', text: `“${wrong}”`, feedback: why },
          ...others.map(([, sound, reason], i) => ({
            id: `sound-${i}`,
            text: `“${sound}”`,
            feedback: `That one holds. ${reason}`,
          })),
        ],
        hints: [
          'Put numbers to each line. Which one could you disprove on a napkin?',
          `Think about this: ${why}`,
        ],
        solution: `Challenge **“${wrong}”** ${why} A sound version: “${mended}”`,
      };
    },
  };
}
