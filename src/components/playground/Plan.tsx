import type { PlanChoices } from '#advice/plan/choices.ts';
import { describeHardware, describeSettings } from '#advice/set-up-words.ts';
import { formatDollars, formatPercent } from '#text/format.ts';
import { isSameJson } from '#text/same-json.ts';
import type { FrameOf } from '#views/index.ts';
import { inFormWords } from '#views/playground/fields.ts';
import type { Lab } from '#views/playground/lab.ts';
import { Table } from '../charts/Table.tsx';
import { PlanChoicesForm } from './PlanChoicesForm.tsx';
import { changed, usePlan } from './use-plan.ts';

type SetUp = FrameOf<'plan'>['setUps'][number];

const describeError = ({ errorShare, shareOfTarget }: SetUp) =>
  errorShare === null
    ? 'unmeasured'
    : `±${formatPercent(errorShare)}${shareOfTarget * (1 + errorShare) > 1 ? ', so a real one may miss' : ''}`;

interface Props {
  lab: Lab;
  choices: PlanChoices;
  onChange(lab: Lab, isTyped?: boolean): void;
  onChoices(choices: PlanChoices): void;
}

export function Plan({ lab, choices, onChange, onChoices }: Props) {
  const { search, isRunning, isOutdated, start, cancel } = usePlan(lab, choices);
  const setUps = search?.report.setUps ?? [];
  const caveats = new Set(setUps.flatMap(({ caveat }) => caveat ?? []));
  const { server } = lab.scenario;

  return (
    <>
      <PlanChoicesForm
        choices={choices}
        server={server.kind === 'slots' ? {} : server}
        onChange={onChoices}
        onOwnPrice={(dollarsPerGpuHour) => onChange(changed(lab, { server: { dollarsPerGpuHour } }), true)}
      />
      <div className="row">
        <button type="button" className="button primary" onClick={isRunning ? cancel : start}>
          {isRunning ? 'Cancel' : 'Find the cheapest'}
        </button>
        {isRunning && <progress aria-label="Set-ups tried" value={search!.report.progress} />}
      </div>
      {search?.problem && (
        <p className="problem" role="alert">
          {inFormWords(search.problem)}.
        </p>
      )}
      <p role="status">
        {isOutdated
          ? 'The set-up or the choices have changed since the last plan. Search again.'
          : search?.report.conclusion}
      </p>
      {setUps.length > 0 && (
        <div className="stack plan" data-plan>
          <Table
            rows={[
              ['The cheapest for each GPU and precision', 'An hour', 'Of target', 'Error', ''],
              ...setUps.map((setUp) => {
                const used = changed(search!.lab, setUp.changes);
                return [
                  <>
                    <b>{describeHardware(setUp.server)}</b>
                    <span className="note">{describeSettings(setUp.server)}</span>
                  </>,
                  formatDollars(setUp.dollarsPerHour),
                  formatPercent(setUp.shareOfTarget),
                  describeError(setUp),
                  isSameJson(used, lab) ? (
                    'In use'
                  ) : (
                    <button type="button" className="button" onClick={() => onChange(used)}>
                      Use
                    </button>
                  ),
                ];
              }),
            ]}
          />
          <p className="note">
            Every row meets the targets by the verdict’s own rule, with your scheduler, routing, limits and
            clients as they are. “Of target” is the worst p99 in the worst run. The error is the simulator’s
            measured median for time per token on that GPU. Tails near capacity are less certain, so confirm a
            plan on the real thing.
            {setUps[0].changes.fleet &&
              ' A plan fixes the number of replicas, so it leaves out the autoscaler and faults on any replica but the first.'}
          </p>
          {caveats.size > 0 && (
            <details>
              <summary>Why some rows are unmeasured</summary>
              {[...caveats].map((caveat) => (
                <p key={caveat} className="note">
                  {caveat}
                </p>
              ))}
            </details>
          )}
        </div>
      )}
    </>
  );
}
