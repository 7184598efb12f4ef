import { formatPercent } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { Bars } from '../charts/Bars.tsx';
import { Figure } from '../charts/Figure.tsx';
import type { Idea } from '../charts/idea.ts';
import { Segmented } from '../controls/Segmented.tsx';
import { useFigure } from './use-figure.ts';

const WORKLOADS = {
  agents: 'Agents, mostly waiting on tools',
  few: 'A few chats',
  writing: 'Many long answers',
  reading: 'Classifying documents',
};

export function Utilisations(opening: Shown<'utilisations'>) {
  const { frame, bind, problem, reset } = useFigure('utilisations', opening);
  const { busyShare, computeShare, bandwidthShare, memoryHeldShare } = frame;
  const rows: [string, Idea, number][] = [
    ['“GPU utilisation”', 'muted', busyShare],
    ['Compute', 'prefill', computeShare],
    ['Bandwidth', 'decode', bandwidthShare],
    ['Memory held', 'kv', memoryHeldShare],
  ];
  return (
    <Figure
      onReset={reset}
      id="utilisations"
      title="Utilisation three ways, and the one on the dashboard"
      basis="Modelled from two simulated minutes on an H100"
      problem={problem}
      scenario={frame.scenario}
      caption={
        busyShare < 0.5
          ? 'The memory is all held and the card is mostly idle.'
          : computeShare > bandwidthShare
            ? 'This work is limited by arithmetic.'
            : 'This work is limited by memory bandwidth.'
      }
    >
      <Bars
        max={1}
        rows={rows.map(([label, idea, share]) => ({
          label,
          parts: [[idea, share]],
          reading: formatPercent(share),
        }))}
      />
      <div className="needs-script">
        <Segmented label="Workload" {...bind('workload')} options={WORKLOADS} />
      </div>
    </Figure>
  );
}
