import { useState } from 'react';
import { FITTED_NOTE } from '#engine/traffic/fit.ts';
import { formatMs, formatNumber, formatPercent } from '#text/format.ts';
import type { Upload } from '#views/playground/files.ts';
import type { Lab } from '#views/playground/lab.ts';
import { jobsOf } from '#worker/jobs.ts';
import { Table } from '../charts/Table.tsx';
import { Tree } from '../widgets/Tree.tsx';
import { ColumnChooser } from './ColumnChooser.tsx';

const files = jobsOf('files');
export type Opened = Awaited<ReturnType<typeof files.open>>;

interface Props {
  upload: Upload;
  opened: Opened;
  lab: Lab;
  onChange(lab: Lab): void;
  onReopen(upload: Upload): void;
}

function Calibration({ upload, lab, onChange }: Pick<Props, 'upload' | 'lab' | 'onChange'>) {
  const [outcome, setOutcome] = useState<Awaited<ReturnType<typeof files.calibrate>> | Error>();
  const against = (ms: number, measuredMs: number) =>
    `${formatMs(ms)} (${formatPercent(Math.abs(ms / measuredMs - 1), 1)} out)`;
  async function calibrate() {
    const found = await files.calibrate(lab, upload).catch((error: Error) => error);
    setOutcome(found);
    if (!(found instanceof Error))
      onChange({
        ...lab,
        scenario: {
          ...lab.scenario,
          server: { ...lab.scenario.server, efficiency: found.efficiency } as Lab['scenario']['server'],
        },
      });
  }
  return (
    <>
      <div className="row">
        <button type="button" className="button" onClick={calibrate}>
          Calibrate the simulator to it
        </button>
        <span className="note">First set the model and GPU that it ran on.</span>
      </div>
      {outcome instanceof Error && (
        <p className="problem" role="alert">
          {outcome.message}
        </p>
      )}
      {outcome && !(outcome instanceof Error) && (
        <>
          <Table
            rows={[
              ['Measured TPOT', 'Before', 'After'],
              ...outcome.runs.map(({ measuredMs, beforeMs, afterMs }) => [
                formatMs(measuredMs),
                against(beforeMs, measuredMs),
                against(afterMs, measuredMs),
              ]),
            ]}
          />
          <p className="note">
            Every step now takes {formatNumber(outcome.factor, 2)} times as long.{' '}
            {outcome.runs.length === 1 &&
              'One run can always be matched, so it proves nothing about other loads. '}
            {Math.abs(Math.log(outcome.factor)) > 0.5 && 'That is a large change: check the model and GPU.'}
          </p>
        </>
      )}
    </>
  );
}

export function FileCard({ upload, opened, lab, onChange, onReopen }: Props) {
  const { title, table, notes, header, trace, fitted, model, scenario, symptoms, canCalibrate } = opened;
  const { note, ...now } = lab.scenario;
  const offer = (label: string, next: Lab) => (
    <button type="button" className="button primary" onClick={() => onChange(next)}>
      {label}
    </button>
  );
  const server = now.server.kind === 'slots' ? ({ kind: 'vllm', gpu: 'h100' } as const) : now.server;
  return (
    <section className="stack file-card" aria-label={upload.file.name}>
      <p>
        <b>{upload.file.name}.</b> {title}
      </p>
      {table.length > 1 && <Table rows={table} />}
      {notes.map((each) => (
        <p key={each}>{each}</p>
      ))}
      <div className="row">
        {trace &&
          offer('Replay it', {
            scenario: { ...now, traffic: { kind: 'trace', requests: [[0, 1, 1]] } },
            trace,
          })}
        {fitted &&
          offer(trace ? 'Use traffic fitted to it' : 'Use its lengths', {
            scenario: { ...now, note: FITTED_NOTE, traffic: fitted },
          })}
        {model &&
          offer('Use this model', {
            ...lab,
            scenario: { ...now, ...(note && { note }), server: { ...server, model } },
          })}
        {scenario && offer('Open it', { scenario })}
      </div>
      {header && (
        <ColumnChooser
          header={header}
          isOpen={table.length === 0}
          onChoose={(columns) => onReopen({ ...upload, columns })}
        />
      )}
      {canCalibrate && <Calibration upload={upload} lab={lab} onChange={onChange} />}
      {symptoms && (
        <Tree
          basis="Estimated from the scrape’s buckets, with queue time for a missing TTFT"
          cases={{
            scrape: { ...symptoms, ttftBudgetMs: now.targets?.ttftMs, itlBudgetMs: now.targets?.itlMs },
          }}
        />
      )}
    </section>
  );
}
