import { InputError } from '#text/input-error.ts';
import { describeCheck } from './describe-check.ts';
import type { Answer, Choose, Order, Settings, Tune, Variant, Verdict } from './exercise.ts';
import { gradeEstimate } from './grade-estimate.ts';

function gradeChoice({ options, key }: Choose, id: string): Verdict {
  const option = options.find((candidate) => candidate.id === id);
  if (!option) throw new InputError('Pick one of the options first.');
  return { status: id === key ? 'right' : 'wrong', feedback: option.feedback };
}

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

function gradeSettings(tune: Tune, settings: Settings): Verdict {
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

function gradeReadable(variant: Variant, answer: Answer): Verdict {
  if (typeof answer === 'string') {
    if (variant.kind === 'estimate') return gradeEstimate(variant, answer);
    if (variant.kind === 'choose') return gradeChoice(variant, answer);
  } else if (Array.isArray(answer)) {
    if (variant.kind === 'order') return gradeOrder(variant, answer);
  } else if (variant.kind === 'tune') return gradeSettings(variant, answer);
  throw new InputError('That is not the kind of answer this exercise takes.');
}

export function grade(variant: Variant, answer: Answer): Verdict {
  try {
    return gradeReadable(variant, answer);
  } catch (error) {
    if (error instanceof InputError) return { status: 'unreadable', feedback: error.message };
    throw error;
  }
}
