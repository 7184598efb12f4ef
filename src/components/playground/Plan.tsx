import { useState } from 'react';
import { type GpuId, GPUS } from '#engine/hardware/gpus.ts';
import type { Weights } from '#engine/hardware/precisions.ts';
import { formatDollars, formatFigure, formatNumber, formatPercent, formatRate } from '#text/format.ts';
import type { FrameOf } from '#views/index.ts';
import type { Lab } from '#views/playground/lab.ts';
import { describeServer } from '#views/playground/take-away.ts';
import { countAxis, linearAxis } from '../charts/axes.ts';
import { Chart } from '../charts/Chart.tsx';
import { Dot, Dots, Level, Line } from '../charts/marks.tsx';
import { Table } from '../charts/Table.tsx';
import { NumberField } from '../controls/NumberField.tsx';
import { Slider } from '../controls/Slider.tsx';
import { Toggles } from '../controls/Toggles.tsx';
import { useView } from '../widgets/use-view.ts';

type Frame = FrameOf<'plan'>;
const IDLE = {
  params: { lab: null, prices: {}, weights: [], mostGpus: 8 },
  frame: { tried: 0, total: 0, passing: [], frontier: [], mostLoadFactor: null, isDone: true },
};

function doubtAbout({ frontier }: Frame, place: number): string {
  const { strain, error, isMeasured } = frontier[place];
  const cheaper = frontier[place - 1];
  return [
    `±${formatPercent(error)}${isMeasured ? '' : ', unmeasured'}`,
    strain * (1 + error) > 1 && 'may miss',
    cheaper &&
      strain * (1 + error) > cheaper.strain * (1 - cheaper.error) &&
      'its speed and the cheaper one’s are too close to call',
  ]
    .filter(Boolean)
    .join('; ');
}

function describeLoad(factor: number, { traffic }: Lab['scenario']): string {
  if (factor === 0)
    return 'The set-up that you planned from misses its targets even at a thirtieth of this load.';
  return `The set-up that you planned from carries about ${traffic.kind === 'open' ? formatRate(Number((factor * traffic.rate).toPrecision(2))) : `${formatFigure(factor)} times this trace’s rate`}.`;
}

export function Plan({ lab, onChange }: { lab: Lab; onChange(lab: Lab): void }) {
  const { params, frame, controls, set, problem } = useView('plan', IDLE);
  const [gpus, setGpus] = useState<GpuId[]>(['l40s', 'a100', 'h100', 'h200', 'b200']);
  const [edited, setEdited] = useState<Partial<Record<GpuId, number>>>({});
  const [weights, setWeights] = useState<Weights[]>(['bf16', 'fp8']);
  const [mostGpus, setMostGpus] = useState(8);
  const { frontier, passing, mostLoadFactor } = frame;
  const isRunning =
    !problem && controls.lab !== null && (controls !== params && params.lab === null ? true : !frame.isDone);
  const prices = Object.fromEntries(
    gpus.map((id) => [id, Math.max(0, edited[id] ?? GPUS[id].dollarsPerHour)]),
  );

  return (
    <>
      <Toggles
        label="GPUs to try"
        value={gpus}
        onChange={setGpus}
        options={Object.entries(GPUS).map(([id, { name }]) => [id as GpuId, name])}
      />
      <div className="switches">
        <Toggles
          label="Weights (fp8 with an fp8 cache)"
          value={weights}
          onChange={setWeights}
          options={(['bf16', 'fp8', 'int8', 'int4'] as const).map((id) => [id, id])}
        />
        <Slider
          label="Most GPUs in all"
          value={mostGpus}
          onChange={setMostGpus}
          stops={[1, 2, 4, 8, 16, 32, 64]}
        />
      </div>
      <details>
        <summary>Prices: dollars an hour, assumed in January 2027</summary>
        <div className="fields">
          {gpus.map((id) => (
            <NumberField
              key={id}
              label={GPUS[id].name}
              value={edited[id]}
              placeholder={String(GPUS[id].dollarsPerHour)}
              onChange={(price) => setEdited({ ...edited, [id]: price })}
            />
          ))}
        </div>
      </details>
      <div className="row">
        <button
          type="button"
          className="button primary"
          onClick={() => set(isRunning ? { lab: null } : { lab, prices, weights, mostGpus })}
        >
          {isRunning ? 'Cancel' : 'Find the cheapest'}
        </button>
        {isRunning && <progress aria-label="Set-ups tried" value={frame.tried} max={frame.total || 1} />}
      </div>
      {problem && (
        <p className="problem" role="alert">
          {problem}
        </p>
      )}
      <p role="status">
        {params.lab && frame.isDone && (
          <>
            {passing.length} of {formatNumber(frame.total)} set-ups that fit in memory meet the targets, on
            the median of five runs.{' '}
            {frontier.length > 0 ? (
              <b>The cheapest is {formatDollars(frontier[0].dollarsPerHour)} an hour.</b>
            ) : (
              'Allow more GPUs, or loosen a target.'
            )}{' '}
            {describeLoad(mostLoadFactor!, params.lab.scenario)}
          </>
        )}
      </p>
      {frontier.length > 0 && (
        <>
          <Chart
            x={countAxis(Math.max(1, ...passing.map(([dollars]) => dollars)), formatDollars, 4)}
            y={linearAxis(0, 1.15, [0, 0.5, 1], formatPercent)}
            heightPx={170}
            title="The worst p99, as a share of its target"
            xTitle="An hour"
            description="Every passing set-up by cost and latency, with the frontier joined."
          >
            <Level y={1} label="target" />
            <Dots points={passing} idea="muted" />
            <Line
              points={frontier.map(({ dollarsPerHour, strain }) => [dollarsPerHour, strain])}
              idea="ink"
            />
            {frontier.map(({ dollarsPerHour, strain }) => (
              <Dot key={dollarsPerHour} at={[dollarsPerHour, strain]} idea="ink" />
            ))}
          </Chart>
          <Table
            rows={[
              ['Set-up', 'An hour', 'Of target', 'The simulator’s error'],
              ...frontier.slice(0, 8).map(({ server, dollarsPerHour, strain }, place) => [
                <>
                  {describeServer(server)}{' '}
                  <button
                    type="button"
                    className="button quiet"
                    onClick={() =>
                      onChange({ ...params.lab!, scenario: { ...params.lab!.scenario, server } })
                    }
                  >
                    Use
                  </button>
                </>,
                formatDollars(dollarsPerHour),
                formatPercent(strain),
                doubtAbout(frame, place),
              ]),
            ]}
          />
          <p className="note">
            The error is the measured median for time per token on that GPU. Tails near capacity are less
            certain, so confirm a plan on the real thing.
          </p>
        </>
      )}
    </>
  );
}
