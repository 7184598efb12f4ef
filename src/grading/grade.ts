import * as v from 'valibot';
import { InputError } from '#text/input-error.ts';
import { describeCheck } from './describe-check.ts';
import type {
  Defence,
  Defend,
  Explain,
  Order,
  Settings,
  Tunable,
  Variant,
  Verdict,
  Words,
} from './exercise.ts';
import { gradeChain } from './grade-chain.ts';
import { gradeEstimate } from './grade-estimate.ts';
import { gradeChoice, gradeDiagnosis, gradePart, verdictOnParts } from './grade-parts.ts';

function gradeOrder({ items }: Order, ids: string[]): Verdict {
  if (ids.length !== items.length || !items.every(({ id }) => ids.includes(id))) {
    throw new InputError('Put every item in the list once.');
  }
  const inPlace = items.filter(({ id }, place) => ids[place] === id).length;
  return {
    status: inPlace === items.length ? 'right' : 'wrong',
    feedback: `${inPlace} of ${items.length} in the right place.`,
    details: ids.map((id, place) => ({
      text: items.find((item) => item.id === id)!.why,
      met: items[place].id === id,
    })),
  };
}

function gradeSettings(tune: Tunable, settings: Settings): Verdict {
  for (const { id, label, min, max, step } of tune.controls) {
    const steps = (settings[id] - min) / step;
    if (!(settings[id] >= min && settings[id] <= max && Math.abs(steps - Math.round(steps)) < 1e-6)) {
      throw new InputError(`${label} must be from ${min} to ${max}, in steps of ${step}.`);
    }
  }
  const checks = tune.check(settings, 'unseen');
  const missed = checks.find((check) => !check.met);
  return {
    status: missed ? 'wrong' : 'right',
    feedback: missed?.advice ?? 'Every target holds on traffic you had not seen.',
    details: checks.map(describeCheck),
  };
}

function gradeDefence(defend: Defend, { runs, cited, citations }: Defence): Verdict {
  if (!runs[cited]) throw new InputError('Save a run, and choose the one that you are defending.');
  const { settings } = runs[cited];
  const { status, feedback, details } = gradeSettings(defend, settings);
  const verdict = verdictOnParts([
    ...details!,
    ...defend.citations(settings).map((part) => gradePart(part, citations)),
  ]);
  return status === 'right' ? verdict : { ...verdict, feedback: `${verdict.feedback} ${feedback}` };
}

function gradeWords({ checklist }: Explain, { note, ticked }: Words): Verdict {
  if (note.trim() === '') throw new InputError('Write your answer first, even in note form.');
  const details = checklist.map((text, i) => ({ text, met: ticked.includes(i) }));
  const verdict = verdictOnParts(details);
  return {
    ...verdict,
    feedback: `Self-scored: you made ${details.filter(({ met }) => met).length} of ${checklist.length} points.`,
  };
}

const settings = v.record(v.string(), v.number());
const texts = v.record(v.string(), v.string());
const words = v.object({ note: v.string(), ticked: v.array(v.number()) });
const defence = v.object({
  ...words.entries,
  runs: v.array(v.object({ settings, readings: v.array(v.string()) })),
  cited: v.number(),
  citations: texts,
});

function gradeReadable(variant: Variant, answer: unknown): Verdict {
  const as = <Shape>(shape: v.GenericSchema<Shape>): Shape => {
    if (v.is(shape, answer)) return answer;
    throw new InputError('That is not the kind of answer this exercise takes.');
  };
  switch (variant.kind) {
    case 'estimate':
      return gradeEstimate(variant, as(v.string()));
    case 'choose':
      return gradeChoice(variant, as(v.string()));
    case 'explain':
      return gradeWords(variant, as(words));
    case 'order':
      return gradeOrder(variant, as(v.array(v.string())));
    case 'chain':
      return gradeChain(variant, as(texts));
    case 'diagnose':
      return gradeDiagnosis(variant, as(texts));
    case 'alert':
    case 'tune':
      return gradeSettings(variant, as(settings));
    case 'defend':
      return gradeDefence(variant, as(defence));
  }
}

export function grade(variant: Variant, answer: unknown): Verdict {
  try {
    return gradeReadable(variant, answer);
  } catch (error) {
    if (error instanceof InputError) return { status: 'unreadable', feedback: error.message };
    throw error;
  }
}
