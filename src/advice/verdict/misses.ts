import { max, sum } from 'd3-array';
import { type FigureId, shareOfLimit, type Tail } from '#engine/stats/targets.ts';

/** One figure over the judged runs. */
export interface Figure {
  id: FigureId;
  limit: number;
  values: number[];
  missedRuns: number;
}

export const byFigure = (runs: Tail[][]): Figure[] =>
  runs[0].map(({ id, limit }, place) => {
    const values = runs.map((tails) => tails[place].value);
    return { id, limit, values, missedRuns: values.filter((value) => value > limit).length };
  });

export const worstShareOf = ({ values, limit }: Figure): number => max(values)! / limit;

/** Lost requests come first, since the latencies leave them out. Then the furthest past its limit. */
export const missesIn = (runs: Tail[][]): Figure[] =>
  byFigure(runs)
    .filter(({ missedRuns }) => missedRuns > 0)
    .sort(
      (a, b) =>
        Number(b.id === 'unansweredShare') - Number(a.id === 'unansweredShare') ||
        worstShareOf(b) - worstShareOf(a),
    );

/** How far a run is from holding, over all its figures: 0 if it holds. */
export const shortfallOf = (tails: Tail[]): number =>
  sum(tails, (tail) => Math.log(Math.max(1, shareOfLimit(tail))));
