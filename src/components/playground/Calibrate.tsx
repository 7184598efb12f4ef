import { useState } from 'react';
import type { Calibration } from '#advice/calibrate.ts';
import { formatMs, formatPercent } from '#text/format.ts';
import type { Opened } from '#views/open-file.ts';
import { withServer } from '#views/playground/apply-file.ts';
import type { Lab } from '#views/playground/lab.ts';
import { jobsOf } from '#worker/jobs.ts';
import { Table } from '../charts/Table.tsx';
import { useLatest } from './use-latest.ts';

/** With the server that was refused, so that the refusal goes once that is changed. */
export type Outcome = Calibration | { problem: string; server: string };

interface Props extends Pick<Opened, 'measurements' | 'trace'> {
  outcome: Outcome | undefined;
  lab: Lab;
  onOutcome(outcome: Outcome): void;
  onChange(lab: Lab): void;
}

const against = (ms: number, measuredMs: number) =>
  `${formatMs(ms)} (${formatPercent(Math.abs(ms / measuredMs - 1), 1)} out)`;

function Result({ calibration: { runs, factor }, isInUse }: { calibration: Calibration; isInUse: boolean }) {
  const times = `${formatPercent(factor)} of the simulator’s own time`;
  return (
    <>
      <Table
        rows={[
          ['Measured TPOT', 'Before', 'After'],
          ...runs.map(({ measuredMs, beforeMs, afterMs }) => [
            formatMs(measuredMs),
            against(beforeMs, measuredMs),
            against(afterMs, measuredMs),
          ]),
        ]}
      />
      <p className="note">
        {isInUse
          ? `Every step now takes ${times}. `
          : `This calibration is no longer in use. It made every step take ${times}. `}
        {runs.length === 1 && 'One run can always be matched, so it proves nothing about other loads. '}
        {Math.abs(Math.log(factor)) > 0.5 && 'That is a large change: check the model and GPU.'}
      </p>
    </>
  );
}

export function Calibrate({ measurements = [], trace, outcome, lab, onOutcome, onChange }: Props) {
  const [isBusy, setBusy] = useState(false);
  const latest = useLatest(lab);
  const { server } = lab.scenario;
  if (measurements.length === 0) return null;
  if (server.kind === 'slots')
    return (
      <p className="note">To calibrate the simulator to it, choose a server that has a model and a GPU.</p>
    );

  const spelt = JSON.stringify(server);
  const calibrate = async () => {
    setBusy(true);
    const found: Outcome = await jobsOf('files')
      .calibrateTo(server, measurements, trace)
      .catch(({ message }: Error) => ({ problem: message, server: spelt }));
    setBusy(false);
    onOutcome(found);
    // The reader may have gone on to another server meanwhile.
    if ('factor' in found && JSON.stringify(latest.current.scenario.server) === spelt)
      onChange(withServer(latest.current, { efficiency: found.efficiency }));
  };
  const isInUse = ({ efficiency }: Calibration) =>
    Object.entries(efficiency).every(([name, value]) => Object(server.efficiency)[name] === value);
  return (
    <>
      <div className="row">
        <button type="button" className="button" disabled={isBusy} onClick={calibrate}>
          Calibrate the simulator to it
        </button>
        <span className="note">
          {isBusy ? 'Calibrating…' : 'First set the model and GPU that it ran on.'}
        </span>
      </div>
      {outcome && 'problem' in outcome && outcome.server === spelt && (
        <p className="problem" role="alert">
          {outcome.problem}
        </p>
      )}
      {outcome && 'factor' in outcome && <Result calibration={outcome} isInUse={isInUse(outcome)} />}
    </>
  );
}
