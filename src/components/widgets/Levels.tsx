import { formatMs, formatNumber } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { Bars } from '../charts/Bars.tsx';
import { Figure } from '../charts/Figure.tsx';
import { Segmented } from '../controls/Segmented.tsx';
import { useFigure } from './use-figure.ts';

const LEVELS = {
  rule: 'Rule of thumb',
  floor: 'Hardware floor',
  simulated: 'Simulated',
  measured: 'Measured',
};
const SET_UPS = { short: '8B on an H100', long: '8B, longer prompt', large: '70B on four H100s' };

export function Levels(opening: Shown<'levels'>) {
  const { frame, bind, problem, reset } = useFigure('levels', opening);
  const rows = (idea: 'prefill' | 'decode', of: 'prefillMs' | 'tokenMs') =>
    (Object.keys(LEVELS) as (keyof typeof LEVELS)[]).map((level) => ({
      label: LEVELS[level],
      parts: [[idea, frame[level][of]]] as [typeof idea, number][],
      reading: formatMs(frame[level][of]),
      faint: level !== 'measured',
    }));
  const times = (level: 'rule' | 'floor', of: 'prefillMs' | 'tokenMs') =>
    formatNumber(frame.measured[of] / frame[level][of], 1);

  return (
    <Figure
      onReset={reset}
      id="levels"
      title="Rule, floor, simulation and measurement"
      basis="Measured by NVIDIA (NIM benchmarks), one request at a time"
      problem={problem}
      scenario={frame.scenario}
      caption={`Measured prefill is ${times('floor', 'prefillMs')} times the floor and ${times('rule', 'prefillMs')} times the rule; a measured token takes ${times('floor', 'tokenMs')} times the floor and ${times('rule', 'tokenMs')} times the rule.`}
    >
      <div className="columns">
        <Bars
          title={`Prefill of ${formatNumber(frame.measured.promptTokens)} tokens`}
          rows={rows('prefill', 'prefillMs')}
        />
        <Bars title="Each output token" rows={rows('decode', 'tokenMs')} />
      </div>
      <div className="needs-script">
        <Segmented label="Set-up" {...bind('setUp')} options={SET_UPS} />
      </div>
    </Figure>
  );
}
