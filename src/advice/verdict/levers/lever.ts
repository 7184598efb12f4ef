import type { StepServer } from '#engine/server/schema.ts';
import type { Changes } from '../../changes.ts';

/** In the order that they are recommended. The last is a change outside the server. */
export const LEVER_KINDS = ['setting', 'repair', 'model', 'hardware', 'product'] as const;

export interface Move {
  /** As an order: "Set the chunk size to 512". */
  action: string;
  changes: Changes;
  /** What it costs besides money. */
  drawback?: string;
}

export interface Lever {
  name: string;
  /** The names of other levers that its moves pull as well. */
  alsoMoves?: string[];
  /** It lets in requests that are too long, which nothing else can, so it comes before any tuning for them. */
  admitsLonger?: boolean;
  kind: (typeof LEVER_KINDS)[number];
  /** The mildest first. */
  moves: Move[];
}

export type Kinds = readonly Lever['kind'][];
export const kindsUpTo = (last: Lever['kind']): Kinds => LEVER_KINDS.slice(0, 1 + LEVER_KINDS.indexOf(last));

export const CHECK_QUALITY = 'Check the answers’ quality.';
export const LOSES_CALIBRATION =
  'Your calibration or pool size does not carry over, and may be part of the gain.';
const MOST_GROWTH = 8;

/** It has a pool size or a calibration that belongs to its card. */
export const hasMeasurements = ({ kvTokens, efficiency }: StepServer): boolean =>
  kvTokens !== null || Object.keys(efficiency).length > 0;

export const lever = (name: string, kind: Lever['kind'], ...moves: (Move | false)[]): Lever => ({
  name,
  kind,
  moves: moves.filter((move) => move !== false),
});
export const admittingLonger = (lever: Lever): Lever => ({ ...lever, admitsLonger: true });
export const move = (action: string, changes: Changes, drawback?: string): Move => ({
  action,
  changes,
  drawback,
});

/** One more at a time, and then in steps of about an eighth. */
export function countsAbove(now: number): number[] {
  const counts = [now + 1];
  while (counts.at(-1)! < MOST_GROWTH * now) counts.push(counts.at(-1)! + Math.ceil(counts.at(-1)! / 8));
  return counts;
}
