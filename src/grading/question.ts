import { type Dice, diceFor } from './dice.ts';
import type { Exercise, Variant } from './exercise.ts';

function formOf(variant: Variant, dice: Dice) {
  const shuffled = (choices: { id: string; text: string }[]) =>
    dice.shuffle(choices).map(({ id, text }) => ({ id, text }));
  switch (variant.kind) {
    case 'estimate':
      return { kind: variant.kind, unit: variant.unit, tolerance: variant.tolerance };
    case 'choose':
      return { kind: variant.kind, options: shuffled(variant.options) };
    case 'order': {
      let items = shuffled(variant.items);
      while (items.every(({ id }, place) => id === variant.items[place].id)) items = shuffled(variant.items);
      return { kind: variant.kind, items };
    }
    case 'tune': {
      const start = Object.fromEntries(variant.controls.map((control) => [control.id, control.start]));
      const { kind, controls, practiceLabel } = variant;
      return { kind, controls, practiceLabel, start, checks: variant.check(start, 'practice') };
    }
  }
}

/** Whether one typed number could be taken for two of the answers that the question knows. */
function isAmbiguous(variant: Variant): boolean {
  if (variant.kind !== 'estimate') return false;
  const values = [variant, ...variant.mistakes].map(({ value }) => value).sort((a, b) => a - b);
  // Sizes also pass in powers of two, which widens each answer's reach.
  const reach = variant.tolerance + (variant.unit === 'GB' ? 0.04 : 0);
  return values.some((value, i) => i > 0 && value * (1 - reach) <= values[i - 1] * (1 + reach));
}

/** A seed's variant, and the plain data that the page shows for it. */
export function deal(exercise: Exercise, seed: number) {
  const dice = diceFor(seed);
  let variant = exercise.variant(dice);
  for (let tries = 1; isAmbiguous(variant); tries++) {
    if (tries === 100)
      throw new Error(`"${exercise.title}" keeps dealing a mistake too close to another answer`);
    variant = exercise.variant(dice);
  }
  const { title, revision, rubric } = exercise;
  const { prompt, table, hints, solution } = variant;
  return {
    variant,
    question: { seed, title, revision, rubric, prompt, table, hints, solution, form: formOf(variant, dice) },
  };
}

export type Question = ReturnType<typeof deal>['question'];
export type Form<Kind extends Variant['kind']> = Extract<Question['form'], { kind: Kind }>;
