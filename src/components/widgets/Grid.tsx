import { BOT } from '#content/bot.ts';
import { formatCount, formatMsAgainst, formatMsRange, formatPercent, formatRate } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { linearAxis, logDurationAxis } from '../charts/axes.ts';
import { Figure } from '../charts/Figure.tsx';
import { Gauge } from '../charts/Gauge.tsx';
import { Slider, steps } from '../controls/Slider.tsx';
import { GridCells } from './GridCells.tsx';
import { useFigure } from './use-figure.ts';

const LATENCY_AXIS = logDurationAxis(200, 200_000);
const LOAD_AXIS = linearAxis(0, 3);

const against = (ms: number) => formatMsAgainst(ms, BOT.targetP99Ms);

function verdict({ params, frame: { minute, luck, capacity, serviceMs } }: Shown<'grid'>): string {
  const met = minute.p99 <= BOT.targetP99Ms;
  const thisMinute = `This minute ${met ? 'meets' : 'misses'} the target with a p99 of ${against(minute.p99)}`;
  if (!luck) return `${thisMinute}.`;
  const hour = against(luck.hourP99Ms);
  if (serviceMs > BOT.targetP99Ms)
    return `${thisMinute}: service alone takes ${against(serviceMs)}, so no number of slots can help.`;
  if (params.rate >= capacity)
    return `${thisMinute}; load is over capacity, so the line keeps growing and a typical hour's p99 is ${hour}.`;
  const holds = luck.hourP99Ms <= BOT.targetP99Ms;
  return `${thisMinute}; ${luck.minutesMet.filter(Boolean).length} of ${luck.minutesMet.length} such minutes pass, ${met === holds ? 'and' : 'but'} a typical hour ${holds ? 'passes' : 'fails'} at ${hour}.`;
}

export function Grid(opening: Shown<'grid'>) {
  const { params, frame, controls, set, bind, problem, reset } = useFigure('grid', opening);
  const utilisation = params.rate / frame.capacity;

  return (
    <Figure
      onReset={reset}
      id="grid"
      title="The grid: p99 for every mix of slots, load and answer length"
      basis="Simulated: one minute of random arrivals"
      problem={problem}
      scenario={frame.scenario}
      caption={verdict({ params, frame })}
    >
      <GridCells frame={frame} chosen={controls} onChoose={set} />
      <div className="columns">
        <div className="stack needs-script">
          <Slider label="Slots" {...bind('slots')} stops={steps(1, 16)} />
          <Slider label="Load (QPS)" {...bind('rate')} stops={steps(0.5, 12, 0.5)} format={formatRate} />
          <Slider
            label="Answer length"
            {...bind('outputTokens')}
            stops={steps(40, 600, 10)}
            format={(tokens) => formatCount(tokens, 'token')}
          />
          <div className="row">
            <button
              type="button"
              className="button"
              onClick={() => set({ seed: (controls.seed % frame.minutes) + 1 })}
            >
              Try another minute
            </button>
            <span className="note">
              Minute {params.seed} of {frame.minutes}. Tall red ones miss.
            </span>
          </div>
          <div className="minutes" aria-hidden>
            {frame.luck?.minutesMet.map((met, i) => (
              <i key={i} data-idea={met ? 'muted' : 'fail'} data-shown={i + 1 === params.seed} />
            ))}
          </div>
        </div>
        <div className="stack">
          <Gauge
            name="Utilisation"
            detail={`${formatRate(params.rate)} of ${formatRate(frame.capacity)} capacity`}
            reading={formatPercent(utilisation)}
            value={utilisation}
            limit={1}
            axis={LOAD_AXIS}
          />
          {(['p50', 'p95', 'p99'] as const).map((p) => {
            const interval = frame.luck?.intervals[p];
            const detail = interval ? formatMsRange(interval) : '';
            return (
              <Gauge
                key={p}
                name={p}
                detail={detail}
                reading={against(frame.minute[p])}
                value={frame.minute[p]}
                limit={BOT.targetP99Ms}
                axis={LATENCY_AXIS}
                interval={interval}
              />
            );
          })}
          <p className="note">
            The upright marks are full capacity and the 2 s target. 90% of one-minute runs land inside each
            bracket.
          </p>
        </div>
      </div>
    </Figure>
  );
}
