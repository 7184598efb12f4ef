import type { Panel } from '#text/panel.ts';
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

export interface Amount {
  kind: 'estimate';
  unit: UnitId;
  /** In `unit`, as are the mistakes. */
  value: number;
  /** A share of the value: 0.05 passes answers within 5%. */
  tolerance: number;
  mistakes: { value: number; feedback: string }[];
}

export interface Choice {
  kind: 'choose';
  options: { id: string; text: string; feedback: string }[];
  key: string;
  /** Other options that are as good as the key. */
  alsoRight?: string[];
  /** Names the key where other numbers reword it, so that it is still known as an answer that was shown. */
  gist?: string;
}

/** One question inside a larger exercise. */
export type Part<Kind = Amount | Choice> = Kind & { id: string; label: string };

export type Estimate = Amount & Wording;
export type Choose = Choice & Wording;

export interface Order extends Wording {
  kind: 'order';
  /** In the right order. `why` explains an item's place. */
  items: { id: string; text: string; why: string }[];
}

/** What happened when the learner's answer was run. */
export interface Trial {
  checks: Check[];
  panels: Panel[];
}

/** A chain of estimates. A slip is charged once, because later parts may build on the learner's own figures. */
export interface Chain extends Wording {
  kind: 'chain';
  /** With no earlier answers, the reference parts. */
  parts(earlier: Partial<Record<string, number>>): Part<Amount>[];
  tryOut(answers: Record<string, number>): Trial;
}

export type Settings = Record<string, number>;

export interface Control {
  id: string;
  label: string;
  min: number;
  max: number;
  step: number;
  start: number;
  /** For a control that picks from a list, counting from 0. */
  names?: string[];
}

export interface Check {
  label: string;
  measured: string;
  target: string;
  met: boolean;
  /** What to think about when it is not met. */
  advice: string;
}

export interface Exhibit {
  panels: Panel[];
  /** A file with no text cannot be saved, and a note says why. */
  files: { label: string; name: string; text: string }[];
  /** What else to know about the run or its files. */
  notes?: string[];
}

export interface Tunable extends Wording {
  controls: Control[];
  /** Says what traffic the learner practises on. */
  practiceLabel: string;
  check(settings: Settings, traffic: 'practice' | 'unseen'): Check[];
  /** More to look at, or take away, from a practice run. */
  exhibit?(settings: Settings): Exhibit;
  reference: Settings;
  /** Tempting settings that must fail. */
  mistakes: Settings[];
}

export interface Tune extends Tunable {
  kind: 'tune';
}

/** Its controls come in pairs: a rule's threshold, and how long it must hold. */
export interface Alert extends Tunable {
  kind: 'alert';
}

export interface Diagnose extends Wording {
  kind: 'diagnose';
  panels: Panel[];
  /** The panels that are open to begin with. */
  open: string[];
  /** The cause and the evidence. */
  parts: Part<Choice>[];
  /** No fix is marked right: each is run, and passes if its checks hold. */
  fixes: Choice['options'];
  tryOut(fix: string, isDiagnosed?: boolean): Trial;
  /** Where to read on, once it is solved or given up. */
  links: { text: string; url: string }[];
}

export interface Defend extends Tunable {
  kind: 'defend';
  /** What must be cited of a run. Only the keys may depend on its settings. */
  citations(settings: Settings): Part[];
  /** For scoring one's own covering note. */
  checklist: string[];
}

export interface Defence extends Words {
  /** `readings` and `notes` are for the learner. Grading runs the settings again. */
  runs: { settings: Settings; readings: string[]; notes?: string[] }[];
  cited: number;
  citations: Record<string, string>;
}

/** Answered in words, and scored by the learner against a checklist. */
export interface Explain extends Wording {
  kind: 'explain';
  checklist: string[];
}

export interface Words {
  note: string;
  ticked: number[];
}

export type Variant = Explain | Estimate | Choose | Order | Chain | Tune | Alert | Diagnose | Defend;

export interface Exercise {
  title: string;
  /** Raise it when a seed's question or key changes, so that older answers are not read against it. */
  revision: number;
  rubric: Dimension[];
  /** For an exercise with fewer than 20 versions, or whose answer is the same in all of them. */
  offersNewNumbers?: false;
  variant(dice: Dice): Variant;
}

/** Typed text or an option's id; item ids in order; settings; text for each part; or a defence. */
export type Answer = string | string[] | Settings | Record<string, string> | Words | Defence;

/** An unreadable answer costs no attempt. */
export interface Verdict {
  status: 'right' | 'wrong' | 'unreadable';
  feedback: string;
  /** From 0 to 1, for an exercise with parts. Otherwise it is all or nothing. */
  credit?: number;
  details?: { text: string; met: boolean }[];
  panels?: Panel[];
}
