import type { ColumnChoice } from '#importers/trace-columns.ts';
import type { Opened } from '#views/open-file.ts';
import { withFitted, withLengths, withServer, withTrace } from '#views/playground/apply-file.ts';
import type { Lab } from '#views/playground/lab.ts';
import { Table } from '../charts/Table.tsx';
import { Tree } from '../widgets/Tree.tsx';
import { Calibrate, type Outcome } from './Calibrate.tsx';
import { ColumnChooser } from './ColumnChooser.tsx';
import './files.css';

export interface Card extends Opened {
  id: number;
  name: string;
  outcome?: Outcome;
}

interface Props {
  card: Card;
  file: File | undefined;
  lab: Lab;
  onChange(lab: Lab): void;
  onEdit(changes: Partial<Card>): void;
  onRead(file: File, columns: ColumnChoice): void;
  onRemove(): void;
}

function ScrapeTree({
  symptoms,
  targets,
}: Required<Pick<Card, 'symptoms'>> & Pick<Lab['scenario'], 'targets'>) {
  const { ttftMs, queueMs = 0 } = symptoms;
  // TGI has no TTFT. Its queue is a lower bound, which can show a miss and never a pass.
  const isQueueAMiss = ttftMs === undefined && queueMs > (targets?.ttftMs ?? Infinity);
  const budgets = { ttftBudgetMs: targets?.ttftMs, itlBudgetMs: targets?.itlMs };
  return (
    <Tree
      basis={`Estimated from the scrape’s buckets, with the cache at that instant for its peak${isQueueAMiss ? ' and queue time for TTFT' : ''}`}
      cases={{ scrape: { ...symptoms, ...(isQueueAMiss && { ttftMs: queueMs }), ...budgets } }}
    />
  );
}

export function FileCard({ card, file, lab, onChange, onEdit, onRead, onRemove }: Props) {
  const { name, title, table, notes, problem, mapping, trace, fitted, lengths, model, symptoms } = card;
  const { targets, traffic } = lab.scenario;
  const offers = Object.entries({
    'Replay it': trace && withTrace(lab, trace),
    'Use traffic fitted to it': fitted && withFitted(lab, fitted),
    'Use its lengths': lengths && withLengths(lab, lengths),
    'Use this model': model && withServer(lab, { model }),
    'Open it': card.lab,
  }).filter((offer): offer is [string, Lab] => Boolean(offer[1]));
  const isReplayed = trace && traffic.kind === 'trace' && trace.id === lab.trace?.id;
  return (
    <section className="stack file-card" aria-label={name}>
      <div className="row">
        <p>
          <b>{name}.</b> {title}
        </p>
        <button type="button" className="button" aria-label={`Remove ${name}`} onClick={onRemove}>
          Remove
        </button>
      </div>
      {problem && (
        <p className="problem" role="alert">
          {problem}
        </p>
      )}
      {table.length > 1 && <Table rows={table} />}
      {notes.map((each) => (
        <p key={each}>{each}</p>
      ))}
      {offers.length > 0 && (
        <div className="row">
          {offers.map(([label, next]) => (
            <button key={label} type="button" className="button primary" onClick={() => onChange(next)}>
              {label}
            </button>
          ))}
          {isReplayed && <span className="note">It is being replayed.</span>}
        </div>
      )}
      {lengths && traffic.kind === 'trace' && (
        <p className="note">Its lengths need traffic with a rate, and a trace is being replayed.</p>
      )}
      {mapping && (
        <ColumnChooser
          mapping={mapping}
          isOpen={Boolean(problem)}
          file={file}
          onChange={(next) => onEdit({ mapping: next })}
          onRead={onRead}
        />
      )}
      <Calibrate
        measurements={card.measurements}
        trace={trace}
        outcome={card.outcome}
        lab={lab}
        onOutcome={(outcome) => onEdit({ outcome })}
        onChange={onChange}
      />
      {symptoms && <ScrapeTree symptoms={symptoms} targets={targets} />}
    </section>
  );
}
