// From what is typed in the diagnostic tree's boxes to readings that can be trusted, and questions about the rest.
import type { Symptoms } from '#engine/napkin/diagnosis.ts';
import { formatMsAgainst } from '#text/format.ts';

export type Reading = keyof Symptoms;
export type Texts = Partial<Record<Reading, string>>;

export interface Doubt {
  about: Reading[];
  question: string;
  /** What the reader may have meant, as text for the box. */
  answers?: string[];
}

/** Prometheus gives seconds and shares, so a bare number below `doubtfulBelow` may be in either unit. */
export const READINGS: Record<Reading, { name: string; unit: 'ms' | '%'; doubtfulBelow: number }> = {
  ttftMs: { name: 'p99 TTFT', unit: 'ms', doubtfulBelow: 10 },
  ttftBudgetMs: { name: 'TTFT budget', unit: 'ms', doubtfulBelow: 10 },
  // Short queues are common, so this one is judged against TTFT instead.
  queueMs: { name: 'p99 queue', unit: 'ms', doubtfulBelow: 0 },
  itlMs: { name: 'p99 ITL', unit: 'ms', doubtfulBelow: 1 },
  itlBudgetMs: { name: 'ITL budget', unit: 'ms', doubtfulBelow: 1 },
  itlMedianMs: { name: 'p50 ITL', unit: 'ms', doubtfulBelow: 1 },
  peakKvPercent: { name: 'Peak cache', unit: '%', doubtfulBelow: 1.001 },
};
export const READING_IDS = Object.keys(READINGS) as Reading[];

const FACTORS: Record<'ms' | '%', Record<string, number>> = { ms: { ms: 1, s: 1000 }, '%': { '%': 1 } };
const AMOUNT = /^(-?(?:[1-9]\d{0,2}(?:,\d{3})+|\d+|(?=\.\d))(?:\.\d*)?(?:e[-+]?\d+)?)\s*(ms|s|%)?$/;

function unitDoubt(id: Reading, amount: number): Doubt {
  const { name, unit } = READINGS[id];
  const asPercent = Number((100 * amount).toPrecision(12));
  return unit === '%'
    ? {
        about: [id],
        question: `${name}: is ${amount} a share, as the server’s gauge gives it, or a percentage?`,
        answers: [`${asPercent}%`, `${amount}%`],
      }
    : {
        about: [id],
        question: `${name}: is ${amount} in seconds, as the server’s metrics give it, or in milliseconds?`,
        answers: [`${amount} s`, `${amount} ms`],
      };
}

function readBox(id: Reading, text: string, ttftMs: number): number | Doubt {
  const { name, unit, doubtfulBelow } = READINGS[id];
  const refuse = (why: string): Doubt => ({ about: [id], question: `${name} ${why}.` });
  const [, digits = 'none', typedUnit] = AMOUNT.exec(text.trim().toLowerCase()) ?? [];
  const value = Number(digits.replaceAll(',', '')) * FACTORS[unit][typedUnit ?? unit];

  if (!Number.isFinite(value))
    return refuse(`needs a number, such as ${unit === '%' ? '85' : '250 or 1.5 s'}`);
  if (value < 0) return refuse('cannot be negative');
  if (unit === '%' && value > 100)
    return refuse('cannot be over 100%. For several replicas, give the fullest and not the sum');
  if (value === 0) {
    return id === 'queueMs' || unit === '%'
      ? 0
      : refuse('cannot be zero. Leave it blank if you have no figure');
  }
  const wouldBeMostOfTtft = id === 'queueMs' && 1000 * value >= ttftMs / 2 && 1000 * value <= ttftMs;
  return !typedUnit && (value < doubtfulBelow || wouldBeMostOfTtft) ? unitDoubt(id, value) : value;
}

/** Each pair's first cannot be more than its second. */
const ORDERED: [Reading, Reading, string][] = [
  ['queueMs', 'ttftMs', 'which includes it'],
  ['itlMedianMs', 'itlMs', 'since the median is the lower percentile'],
];

/** A reading that is blank or in doubt is NaN. */
export function readBoxes(texts: Texts): { symptoms: Symptoms; doubts: Doubt[] } {
  const symptoms = Object.fromEntries(READING_IDS.map((id) => [id, NaN])) as Record<Reading, number>;
  const doubts: Doubt[] = [];
  for (const id of READING_IDS.filter((each) => texts[each]?.trim())) {
    const read = readBox(id, texts[id]!, symptoms.ttftMs);
    if (typeof read === 'number') symptoms[id] = read;
    else doubts.push(read);
  }
  for (const [low, high, why] of ORDERED.filter(([low, high]) => symptoms[low] > symptoms[high])) {
    const describe = (id: Reading, other: Reading) =>
      `${READINGS[id].name} (${formatMsAgainst(symptoms[id], symptoms[other])})`;
    doubts.push({
      about: [low, high],
      question: `${describe(low, high)} cannot be more than ${describe(high, low)}, ${why}. Are they swapped, from different periods, or read from coarse buckets?`,
    });
    symptoms[low] = symptoms[high] = NaN;
  }
  return { symptoms, doubts };
}

/** Known readings as text for the boxes. A small one carries its unit, so that it raises no question. */
export function textsOf(readings: Partial<Symptoms>): Texts {
  const known = READING_IDS.filter((id) => Number.isFinite(readings[id]));
  return Object.fromEntries(
    known.map((id) => {
      const value = readings[id]!;
      const shown = value < 1000 ? Number(value.toPrecision(3)) : Math.round(value);
      const { unit } = READINGS[id];
      const isSmall = shown > 0 && (shown < 10 || (id === 'queueMs' && 1000 * shown <= readings.ttftMs! + 1));
      return [id, isSmall ? `${shown}${unit === '%' ? '' : ' '}${unit}` : String(shown)];
    }),
  );
}
