import type { ReactNode } from 'react';
import { formatDollars } from '#text/format.ts';
import { isSameJson } from '#text/same-json.ts';
import type { FrameOf } from '#views/index.ts';
import type { Pin } from '#views/playground/explore.ts';
import { describeDifferences, describeServer } from '#views/playground/describe.ts';
import { inFormWords } from '#views/playground/fields.ts';
import { Panels } from '../charts/Panels.tsx';
import { Table } from '../charts/Table.tsx';
import { describeYield, latencyRows, orDash } from './result-rows.ts';

const MOST_PINS = 6;

interface Props {
  frame: FrameOf<'explore'>;
  pins: Pin[];
  onPins(pins: Pin[]): void;
  /** Goes under the table of latencies. */
  children: ReactNode;
}

export function Results({ frame, pins, onPins, children }: Props) {
  const { summary, filled, pinned } = frame;
  const compared = [filled, ...pinned.map(({ pin }) => ({ ...filled, ...pin }))];
  const differences = (place: number) => (
    <span className="note">{describeDifferences(compared[place], compared).join(' · ')}</span>
  );
  const now = { server: filled.server, fleet: filled.fleet, clients: filled.clients };
  const cells = (each: typeof summary | null) => [
    orDash(each?.ttftMs.p99),
    orDash(each?.itlMs.p99),
    orDash(each?.tpotMs.p99),
    orDash(each?.e2eMs.p99),
    each?.dollarsPerMillionTokens ? formatDollars(each.dollarsPerMillionTokens) : '–',
  ];
  return (
    <>
      <div data-results>
        <Table rows={latencyRows(frame)} />
      </div>
      <p className="note">
        {describeYield(frame)} {summary.caveat}
      </p>
      {children}
      <Panels panels={frame.panels} heightPx={110} />
      <div>
        <button
          type="button"
          className="button"
          disabled={pins.length >= MOST_PINS || pins.some((pin) => isSameJson(pin, now))}
          onClick={() => onPins([...pins, now])}
        >
          Pin this set-up
        </button>
      </div>
      {pinned.length > 0 && (
        <div className="pins">
          <Table
            rows={[
              ['p99s on this traffic', 'TTFT', 'ITL', 'TPOT', 'Total', 'A million tokens'],
              [
                <>
                  <b>Now:</b> {describeServer(filled.server)} {differences(0)}
                </>,
                ...cells(summary),
              ],
              ...pinned.map(({ pin, summary: own, problem }, i) => [
                <>
                  {describeServer(pin.server)} {differences(i + 1)}{' '}
                  {problem && <span className="note">It cannot run: {inFormWords(problem)}.</span>}
                  <button
                    type="button"
                    className="button quiet"
                    onClick={() => onPins(pins.filter((each) => !isSameJson(each, pin)))}
                  >
                    Unpin
                  </button>
                </>,
                ...cells(own),
              ]),
            ]}
          />
        </div>
      )}
    </>
  );
}
