import type { ReactNode } from 'react';
import { lockedPrediction } from '#progress/merge.ts';
import { formatClock, formatMs, formatNumber } from '#text/format.ts';
import { linearAxis, logAxis } from '../charts/axes.ts';
import { Chart } from '../charts/Chart.tsx';
import { Dot, Label, Line } from '../charts/marks.tsx';
import { Slider } from '../controls/Slider.tsx';
import { useKept } from '../kept/use-kept.ts';
import { progressStore, useProgress } from '../progress/use-progress.ts';

const FORMATS = {
  ms: formatMs,
  clock: formatClock,
  rate: (perSecond: number) => `${formatNumber(perSecond, 1)}/s`,
  percent: (percent: number) => `${formatNumber(percent)}%`,
  times: (factor: number) => `${formatNumber(factor, 2)}×`,
};

export interface PredictionProps {
  id: string;
  question: string;
  unit: keyof typeof FORMATS;
  /** The guesses on offer, rising. The slider opens on the first. */
  stops: number[];
  result: number;
  /** The level of truth that the result comes from. */
  basis: 'Simulated' | 'Napkin' | 'Measured';
}

function Comparison({ stops, unit, guess, result, basis }: PredictionProps & { guess: number | null }) {
  const format = FORMATS[unit];
  const [min, max] = [Math.min(stops[0], result), Math.max(stops.at(-1)!, result)];
  const x = (unit === 'clock' || unit === 'percent' ? linearAxis : logAxis)(min, max, [], format);
  return (
    <Chart
      x={x}
      y={linearAxis(-1, 1)}
      heightPx={56}
      hideXTicks
      description={`${guess === null ? '' : `You said ${format(guess)}. `}${basis}: ${format(result)}.`}
    >
      <Line
        points={[
          [min, 0],
          [max, 0],
        ]}
        idea="muted"
        dashed
      />
      {guess !== null && (
        <>
          <Line
            points={[
              [guess, 0],
              [result, 0],
            ]}
            idea="muted"
          />
          <Dot at={[guess, 0]} idea="muted" radiusPx={7} />
          <Label at={[guess, -0.15]} idea="muted" side="below">{`You said ${format(guess)}`}</Label>
        </>
      )}
      <Dot at={[result, 0]} idea="ink" radiusPx={7} />
      <Label at={[result, 0.15]}>{`${basis}: ${format(result)}`}</Label>
    </Chart>
  );
}

/** Asks for a guess, locks it, and only then shows the result and `children`. Not scored. */
export function Prediction({ children, ...props }: PredictionProps & { children?: ReactNode }) {
  const { id, question, unit, stops } = props;
  const locked = lockedPrediction(useProgress().entries, id);
  const [guess, setGuess] = useKept(`prediction:${id}`, stops[0], {
    isValid: (kept) => stops.includes(kept as number),
  });
  const lock = (value: number | null) =>
    progressStore.record({ kind: 'prediction', prediction: id, guess: value });

  return (
    <div className="task stack ui" id={id} data-exercise={id}>
      <header>
        <span className="eyebrow">Predict</span>
        <span className="note">{locked ? 'Locked' : 'Not scored'}</span>
      </header>
      <p className="asks">{question}</p>
      {!locked && (
        <div className="stack needs-script">
          <Slider label="Your guess" value={guess} onChange={setGuess} stops={stops} format={FORMATS[unit]} />
          <div className="row">
            <button type="button" className="button primary" onClick={() => lock(guess)}>
              Lock it in
            </button>
            <button type="button" className="button quiet" onClick={() => lock(null)}>
              Just show me
            </button>
          </div>
        </div>
      )}
      <div aria-live="polite">
        <div className="reveal stack" data-shown={Boolean(locked)}>
          <Comparison {...props} guess={locked?.guess ?? null} />
          <div className="asks">{children}</div>
        </div>
      </div>
    </div>
  );
}
