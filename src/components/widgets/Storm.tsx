import { formatPercent } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { Figure } from '../charts/Figure.tsx';
import { Panels } from '../charts/Panels.tsx';
import { Segmented } from '../controls/Segmented.tsx';
import { useFigure } from './use-figure.ts';

const POLICIES = {
  none: 'Never',
  immediate: 'At once',
  backoff: 'With backoff',
  jitter: 'With jitter',
  budget: 'On a 10% budget',
  shedding: 'Against a limit of 80',
};

export function Storm(opening: Shown<'storm'>) {
  const { frame, bind, problem, reset } = useFigure('storm', opening);
  return (
    <Figure
      onReset={reset}
      id="storm"
      title="A retry storm"
      basis="Simulated: 10/s, with 30/s for one minute; up to two retries"
      problem={problem}
      scenario={frame.scenario}
      caption={`From two minutes after the rush has ended, ${formatPercent(frame.answeredRate / frame.askedRate)} of people get an answer.`}
    >
      <Panels panels={frame.panels} heightPx={140} />
      <div className="needs-script">
        <Segmented label="Clients retry" {...bind('policy')} options={POLICIES} />
      </div>
    </Figure>
  );
}
