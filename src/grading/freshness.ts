// Whether a question can be answered from what the learner has already been shown.
import { max, mean, range } from 'd3-array';
import type { Amount, Chain, Choice, Exercise, Tunable, Variant } from './exercise.ts';
import { deal } from './question.ts';

/** Seeds of one exercise, oldest first. */
export interface Shown {
  /** Answered, or given up on. Feedback gives the key away, so their answers are taken as known. */
  answered: number[];
  /** Those whose solution was opened. */
  revealed: number[];
  /** The last question, if it was missed or given up on. */
  missed?: number;
  /** Put in front of the learner lately, answered or not. */
  dealt: number[];
}

const MOST_KEPT = 400;
/** No question is taken to be harder to guess than this. */
const LEAST_LUCK = 0.09;

const kept = new WeakMap<Exercise, Map<number, Variant>>();

function variantOf(exercise: Exercise, seed: number): Variant {
  const variants = kept.get(exercise) ?? kept.set(exercise, new Map()).get(exercise)!;
  if (variants.size >= MOST_KEPT) variants.clear();
  return variants.get(seed) ?? variants.set(seed, deal(exercise, seed).variant).get(seed)!;
}

/** Two deals with the same version are the same question, however their options are drawn. */
export const versionOf = (variant: Variant): string =>
  JSON.stringify([variant.prompt, variant.table, variant.solution, 'panels' in variant && variant.panels]);

const isTunable = (variant: Variant): variant is Variant & Tunable => 'controls' in variant;
const isSimulated = (variant: Variant) => isTunable(variant) || variant.kind === 'diagnose';
const hasFewAnswers = (variant: Variant) =>
  variant.kind === 'choose' ? !variant.gist : variant.kind === 'order' || variant.kind === 'diagnose';

function partPasses(earlier: Amount | Choice, part: Amount | Choice): boolean {
  if (part.kind === 'estimate') {
    // A solution rounds its figure, and sizes also pass in powers of two.
    const reach = part.tolerance + 0.01 + (part.unit === 'GB' ? 0.08 : 0);
    return Math.abs((earlier as Amount).value - part.value) <= reach * Math.abs(part.value);
  }
  if (part.gist) return part.gist === (earlier as Choice).gist;
  const rightTexts = ({ options, key, alsoRight }: Choice) =>
    options.filter(({ id }) => id === key || alsoRight?.includes(id)).map(({ text }) => text);
  return rightTexts(earlier as Choice).some((text) => rightTexts(part).includes(text));
}

function shareOfPartsPassed(earlier: Chain, chain: Chain): number {
  const before = earlier.parts({});
  return mean(chain.parts({}), (part, i) => Number(partPasses(before[i], part)))!;
}

/** Whether two variants of one exercise have the same key. Nothing is simulated. */
export function sharesKey(earlier: Variant, variant: Variant): boolean {
  if (earlier.kind !== variant.kind) return false;
  switch (variant.kind) {
    case 'estimate':
    case 'choose':
      return partPasses(earlier as typeof variant, variant);
    case 'order':
      return variant.items.every(({ text }, i) => (earlier as typeof variant).items[i]?.text === text);
    case 'explain':
      return versionOf(earlier) === versionOf(variant);
    case 'chain':
      return shareOfPartsPassed(earlier as typeof variant, variant) === 1;
    case 'diagnose':
      return partPasses((earlier as typeof variant).parts[0], variant.parts[0]);
    case 'alert':
    case 'tune':
    case 'defend':
      return variant.controls.every(({ id }) => (earlier as Tunable).reference[id] === variant.reference[id]);
  }
}

/** Most of a chain is enough, for its part marks. Many settings may pass, so the earlier ones are run. */
function wouldPass(earlier: Variant, variant: Variant): boolean {
  if (sharesKey(earlier, variant)) return true;
  if (earlier.kind === 'chain' && variant.kind === 'chain') return shareOfPartsPassed(earlier, variant) > 0.5;
  if (!isTunable(earlier) || !isTunable(variant)) return false;
  const { reference } = earlier;
  const fits = variant.controls.every(({ id, min, max }) => reference[id] >= min && reference[id] <= max);
  return fits && variant.check(reference, 'unseen').every(({ met }) => met);
}

function comparisons(exercise: Exercise, seed: number) {
  const variant = variantOf(exercise, seed);
  const version = versionOf(variant);
  return {
    variant,
    repeats: (seeds: number[]) => seeds.some((other) => versionOf(variantOf(exercise, other)) === version),
    passedBy: (seeds: number[]) => seeds.some((other) => wouldPass(variantOf(exercise, other), variant)),
  };
}

const listOf = (seed?: number) => (seed === undefined ? [] : [seed]);

/** Questions whose answers must not pass again. Where there are few answers, to rule out more would give the next away. */
const spentOf = (variant: Variant, { missed, revealed }: Pick<Shown, 'missed' | 'revealed'>) => [
  ...new Set([...listOf(missed), ...(hasFewAnswers(variant) ? [] : revealed)]),
];

export function isSeen(exercise: Exercise, seed: number, { answered, revealed, missed }: Shown): boolean {
  const { variant, repeats, passedBy } = comparisons(exercise, seed);
  if (variant.kind === 'explain') return repeats(revealed);
  if (exercise.offersNewNumbers === false) return repeats(answered) || passedBy(answered);
  return repeats(answered) || passedBy(spentOf(variant, { missed, revealed }));
}

/** The first seed from `from` on whose question is new, or else the nearest thing to it. */
export function freshSeed(exercise: Exercise, from: number, shown: Shown): number {
  if (exercise.offersNewNumbers === false) return from;
  const isSlow = isSimulated(variantOf(exercise, from));
  let best = { seed: from, staleness: Infinity };
  for (let seed = from; seed < from + (isSlow ? 24 : 200) && best.staleness > 0; seed++) {
    const { variant, repeats, passedBy } = comparisons(exercise, seed);
    // Worst first.
    const faults = [
      () => repeats(shown.dealt.slice(-1)),
      () => passedBy(listOf(shown.missed)),
      () => repeats(shown.answered),
      () => passedBy(spentOf(variant, { revealed: shown.revealed })),
      () => repeats(shown.dealt),
      () => !hasFewAnswers(variant) && passedBy(shown.answered.slice(isTunable(variant) ? -2 : 0)),
    ];
    const worst = faults.findIndex((isAtFault) => isAtFault());
    const staleness = worst < 0 ? 0 : faults.length - worst;
    if (staleness < best.staleness) best = { seed, staleness };
  }
  return best.seed;
}

/** The chance of being right with an option, or an order, picked at random. */
function blindChanceOf(variant: Variant): number {
  if (variant.kind === 'choose')
    return new Set([variant.key, ...(variant.alsoRight ?? [])]).size / variant.options.length;
  // The order that is dealt is never the right one.
  return variant.kind === 'order' ? 1 / (variant.items.reduce((orders, _, i) => orders * (i + 1), 1) - 1) : 0;
}

const lucks = new WeakMap<Exercise, number>();

/** The chance of guessing right, at random or by always giving the commonest answer. */
export function luckOf(exercise: Exercise): number {
  if (!lucks.has(exercise)) {
    const count = isSimulated(variantOf(exercise, 1)) ? 10 : 50;
    const variants = range(1, count + 1).map((seed) => variantOf(exercise, seed));
    const commonest = max(variants, (one) => variants.filter((other) => sharesKey(one, other)).length)!;
    lucks.set(exercise, Math.max(LEAST_LUCK, mean(variants, blindChanceOf)!, (commonest - 1) / (count - 1)));
  }
  return lucks.get(exercise)!;
}
