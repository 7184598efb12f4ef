import type { Dice } from './dice.ts';
import type { Dimension } from './rubric.ts';
import type { UnitId } from './units.ts';

// Text fields may use **bold** and `code`.

interface Wording {
  prompt: string;
  /** Shown under the prompt. The first row is the header. */
  table?: string[][];
  /** From a nudge to nearly the answer. */
  hints: string[];
  solution: string;
}

export interface Estimate extends Wording {
  kind: 'estimate';
  unit: UnitId;
  /** In `unit`, as are the mistakes. */
  value: number;
  /** A share of the value: 0.05 passes answers within 5%. */
  tolerance: number;
  mistakes: { value: number; feedback: string }[];
}

export interface Choose extends Wording {
  kind: 'choose';
  options: { id: string; text: string; feedback: string }[];
  key: string;
}

export interface Order extends Wording {
  kind: 'order';
  /** In the right order. `why` explains an item's place. */
  items: { id: string; text: string; why: string }[];
}

export type Settings = Record<string, number>;

export interface Control {
  id: string;
  label: string;
  min: number;
  max: number;
  step: number;
  start: number;
}

export interface Check {
  label: string;
  measured: string;
  target: string;
  met: boolean;
  /** What to think about when it is not met. */
  advice: string;
}

export interface Tune extends Wording {
  kind: 'tune';
  controls: Control[];
  /** Says what traffic the learner practises on. */
  practiceLabel: string;
  check(settings: Settings, traffic: 'practice' | 'unseen'): Check[];
  reference: Settings;
  /** Tempting settings that must fail. */
  mistakes: Settings[];
}

export type Variant = Estimate | Choose | Order | Tune;

export interface Exercise {
  title: string;
  /** Raise it when a seed's question or key changes, so that older answers are not read against it. */
  revision: number;
  rubric: Dimension[];
  variant(dice: Dice): Variant;
}

/** Typed text or an option's id; item ids in order; or settings. */
export type Answer = string | string[] | Settings;

/** An unreadable answer costs no attempt. */
export interface Verdict {
  status: 'right' | 'wrong' | 'unreadable';
  feedback: string;
  details?: { text: string; met: boolean }[];
}
