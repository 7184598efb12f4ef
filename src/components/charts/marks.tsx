import { usePlace } from './Chart.tsx';
import type { Idea } from './idea.ts';

export type Point = [x: number, y: number];
export type Box = [x0: number, x1: number, y0: number, y1: number];

/** A path in percentages, stretched over the plot and clipped to it. */
function Stretched({ idea, ...path }: { d: string; className: string; idea: Idea; opacity?: number }) {
  return (
    <svg viewBox="0 0 100 100" preserveAspectRatio="none">
      <path data-idea={idea} {...path} />
    </svg>
  );
}

export function Line({
  points,
  idea,
  dashed,
}: {
  points: [x: number, y: number | null][];
  idea: Idea;
  dashed?: boolean;
}) {
  const { left, top } = usePlace();
  // A point with no value leaves a gap.
  const d = points
    .map(([x, y], i) =>
      y === null ? '' : `${i === 0 || points[i - 1][1] === null ? 'M' : 'L'}${left(x)},${top(y)}`,
    )
    .join('');
  return <Stretched d={d} idea={idea} className={dashed ? 'stroke dashed' : 'stroke'} />;
}

/** Any number of rectangles, as one path. */
export function Boxes({ boxes, idea, opacity }: { boxes: Box[]; idea: Idea; opacity?: number }) {
  const { left, top } = usePlace();
  const d = boxes
    .filter(([x0, x1, y0, y1]) => x1 > x0 && y1 > y0)
    .map(([x0, x1, y0, y1]) => `M${left(x0)},${top(y0)}H${left(x1)}V${top(y1)}H${left(x0)}Z`)
    .join('');
  return <Stretched d={d} idea={idea} className="fill" opacity={opacity} />;
}

/** Any number of small dots, as one path. */
export function Dots({ points, idea }: { points: Point[]; idea: Idea }) {
  const { left, top } = usePlace();
  return (
    <Stretched
      d={points.map(([x, y]) => `M${left(x)},${top(y)}h0`).join('')}
      idea={idea}
      className="stroke dots"
    />
  );
}

export function Dot({ at: [x, y], idea, radiusPx = 5 }: { at: Point; idea: Idea; radiusPx?: number }) {
  const { left, top } = usePlace();
  return <circle className="fill" data-idea={idea} cx={`${left(x)}%`} cy={`${top(y)}%`} r={radiusPx} />;
}

interface LabelProps {
  at: Point;
  idea?: Idea;
  /** By default the text runs towards the middle of the chart. */
  anchor?: 'start' | 'middle' | 'end';
  side?: 'above' | 'level' | 'below';
  children: string;
}

export function Label({ at: [x, y], idea = 'ink', anchor, side = 'above', children }: LabelProps) {
  const { left, top } = usePlace();
  const textAnchor = anchor ?? (left(x) > 55 ? 'end' : 'start');
  return (
    <text
      className="label"
      data-idea={idea}
      x={`${left(x)}%`}
      y={`${top(y)}%`}
      dx={{ start: 6, middle: 0, end: -6 }[textAnchor]}
      dy={{ above: '-0.55em', level: '0.35em', below: '1.25em' }[side]}
      textAnchor={textAnchor}
    >
      {children}
    </text>
  );
}

/** A horizontal rule, such as a target, labelled at one end. */
export function Level({
  y,
  label,
  idea = 'ink',
  end = 'right',
}: {
  y: number;
  label: string;
  idea?: Idea;
  end?: 'left' | 'right';
}) {
  const { x } = usePlace();
  return (
    <>
      <Line
        points={[
          [x.min, y],
          [x.max, y],
        ]}
        idea={idea}
        dashed
      />
      <Label at={[end === 'left' ? x.min : x.max, y]} idea={idea}>
        {label}
      </Label>
    </>
  );
}

/** A vertical rule, labelled at the top. */
export function Upright({
  x,
  label,
  idea = 'ink',
  anchor,
}: {
  x: number;
  label?: string;
  idea?: Idea;
  anchor?: LabelProps['anchor'];
}) {
  const { y } = usePlace();
  return (
    <>
      <Line
        points={[
          [x, y.min],
          [x, y.max],
        ]}
        idea={idea}
        dashed
      />
      {label && (
        <Label at={[x, y.max]} idea={idea} side="below" anchor={anchor}>
          {label}
        </Label>
      )}
    </>
  );
}
