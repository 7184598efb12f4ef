import type { Check } from './exercise.ts';

export const describeCheck = ({ label, measured, target, met }: Check) => ({
  text: `${label}: ${measured} (${target})`,
  met,
});
