import { createContext, type ReactNode, use } from 'react';
import type { Axis } from './axes.ts';

// Marks are placed in percentages, so a chart fits any width with no measuring and no script,
// and its text never shrinks.
const Axes = createContext<{ x: Axis; y: Axis } | null>(null);

const rounded = (percent: number) => Math.round(percent * 100) / 100;

/** Converts data to percentages from the chart's left and top. */
export function usePlace() {
  const { x, y } = use(Axes)!;
  return {
    x,
    y,
    left: (value: number) => rounded(x.percent(value)),
    top: (value: number) => rounded(100 - y.percent(value)),
  };
}

interface Props {
  x: Axis;
  y: Axis;
  heightPx: number;
  /** Says what the chart shows, for readers who cannot see it. */
  description: string;
  title?: ReactNode;
  xTitle?: string;
  /** For all but the lowest of a stack of charts that share their x axis. */
  hideXTicks?: boolean;
  children: ReactNode;
}

export function Chart({ x, y, heightPx, description, title, xTitle, hideXTicks, children }: Props) {
  return (
    <div
      className="chart"
      data-x-ticks={!hideXTicks}
      style={y.ticks.length ? undefined : { ['--axis-width' as string]: '0.6rem' }}
    >
      {title && <p>{title}</p>}
      <svg height={heightPx} role="img" aria-label={description}>
        {y.ticks.map((tick) => {
          const top = `${rounded(100 - y.percent(tick))}%`;
          return (
            <g key={tick}>
              <line className="grid" x2="100%" y1={top} y2={top} />
              <text x={-7} y={top} dy="0.35em" textAnchor="end">
                {y.format(tick)}
              </text>
            </g>
          );
        })}
        {x.ticks.map((tick) => {
          const left = `${rounded(x.percent(tick))}%`;
          return (
            <g key={tick}>
              <line className="grid" x1={left} x2={left} y2="100%" opacity={0.6} />
              {!hideXTicks && (
                <text x={left} y="100%" dy="1.45em" textAnchor="middle">
                  {x.format(tick)}
                </text>
              )}
            </g>
          );
        })}
        <Axes value={{ x, y }}>{children}</Axes>
      </svg>
      {xTitle && <span>{xTitle}</span>}
    </div>
  );
}
