import type { Axis } from './axes.ts';
import { Mark } from './Mark.tsx';

interface Props {
  name: string;
  /** Beside the name, in a quieter voice. */
  detail: string;
  reading: string;
  value: number;
  limit: number;
  axis: Axis;
  /** Drawn as a bracket under the bar. */
  interval?: { low: number; high: number };
}

/** A bar against a limit. */
export function Gauge({ name, detail, reading, value, limit, axis, interval }: Props) {
  const percent = (amount: number) => Math.max(0, Math.min(100, axis.percent(amount))).toFixed(1);
  const isOver = value > limit;
  return (
    <div className="gauge" data-gauge={name} data-idea={isOver ? 'fail' : 'ink'}>
      <span>
        <b>{name}</b> <span className="note">{detail}</span>
      </span>
      <strong>
        {reading} <Mark met={!isOver} />
      </strong>
      <div>
        <i className="level" data-idea={isOver ? 'fail' : 'muted'} style={{ width: `${percent(value)}%` }} />
        <i className="limit" style={{ left: `${percent(limit)}%` }} />
        {interval && (
          <i
            className="range"
            style={{ left: `${percent(interval.low)}%`, right: `calc(100% - ${percent(interval.high)}%)` }}
          />
        )}
      </div>
    </div>
  );
}
