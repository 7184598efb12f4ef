import { hashOf } from '#text/hash.ts';
import { type Dice, diceFor } from './dice.ts';
import type { Amount, Choice, Exercise, Part, Settings, Tunable, Variant } from './exercise.ts';
import { keyprintOf } from './keyprint.ts';

const shuffled = (choices: { id: string; text: string }[], dice: Dice) =>
  dice.shuffle(choices).map(({ id, text }) => ({ id, text }));

function simpleFormOf(asked: Amount | Choice, dice: Dice) {
  return asked.kind === 'estimate'
    ? { kind: asked.kind, unit: asked.unit, tolerance: asked.tolerance }
    : { kind: asked.kind, options: shuffled(asked.options, dice) };
}

const partFormsOf = (parts: Part[], dice: Dice) =>
  parts.map((part) => ({ id: part.id, label: part.label, ...simpleFormOf(part, dice) }));

export const practiceOf = ({ check, exhibit }: Tunable, settings: Settings) => ({
  checks: check(settings, 'practice'),
  panels: [],
  files: [],
  ...exhibit?.(settings),
});

function benchOf(variant: Tunable) {
  const { controls, practiceLabel } = variant;
  const start = Object.fromEntries(controls.map((control) => [control.id, control.start]));
  return { controls, practiceLabel, start, practice: practiceOf(variant, start) };
}

function formOf(variant: Variant, dice: Dice) {
  switch (variant.kind) {
    case 'estimate':
    case 'choose':
      return simpleFormOf(variant, dice);
    case 'order': {
      let items = shuffled(variant.items, dice);
      while (items.every(({ id }, place) => id === variant.items[place].id))
        items = shuffled(variant.items, dice);
      return { kind: variant.kind, items };
    }
    case 'explain':
      return { kind: variant.kind, checklist: variant.checklist };
    case 'chain':
      return { kind: variant.kind, parts: partFormsOf(variant.parts({}), dice) };
    case 'diagnose': {
      const { kind, panels, open, links, parts, fixes } = variant;
      const fix: Part = { kind: 'choose', id: 'fix', label: 'What do you do?', options: fixes, key: '' };
      return { kind, panels, open, links, parts: partFormsOf([...parts, fix], dice) };
    }
    case 'alert':
      return { kind: variant.kind, ...benchOf(variant) };
    case 'tune':
      return { kind: variant.kind, ...benchOf(variant) };
    case 'defend':
      return {
        kind: variant.kind,
        ...benchOf(variant),
        parts: partFormsOf(variant.citations(variant.reference), dice),
        checklist: variant.checklist,
      };
  }
}

/** Whether one typed number could be taken for two of the answers that the question knows. */
function isAmbiguous(variant: Variant | Amount): boolean {
  if (variant.kind === 'chain') return variant.parts({}).some(isAmbiguous);
  if (variant.kind !== 'estimate') return false;
  const values = [variant, ...variant.mistakes].map(({ value }) => value).sort((a, b) => a - b);
  const reach = variant.tolerance;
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
  const form = formOf(variant, dice);
  return {
    variant,
    question: {
      keyprint: keyprintOf(variant, form),
      /** All that version 1 attempts recorded of their question. */
      fingerprint: hashOf(JSON.stringify([prompt, table, solution])),
      seed,
      title,
      revision,
      rubric,
      prompt,
      table,
      hints,
      solution,
      form,
      offersNewNumbers: exercise.offersNewNumbers ?? true,
    },
  };
}

export type Question = ReturnType<typeof deal>['question'];
export type Form<Kind extends Variant['kind']> = Extract<Question['form'], { kind: Kind }>;
export type PartForm = ReturnType<typeof partFormsOf>[number];
