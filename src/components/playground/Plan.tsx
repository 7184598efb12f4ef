import { useEffect } from 'react';
import { type Changes, withChanges } from '#advice/changes.ts';
import { USUAL_CHOICES } from '#advice/plan/choices.ts';
import { formatDollars, formatPercent } from '#text/format.ts';
import type { FrameOf, ParamsOf, Shown } from '#views/index.ts';
import { describeHardware, describeSettings } from '#views/playground/describe.ts';
import { inFormWords } from '#views/playground/fields.ts';
import type { Lab } from '#views/playground/lab.ts';
import { Table } from '../charts/Table.tsx';
import { useKept } from '../kept/use-kept.ts';
import { useView } from '../widgets/use-view.ts';
import { PlanChoicesForm } from './PlanChoicesForm.tsx';

type SetUp = FrameOf<'plan'>['setUps'][number];

const IDLE: Shown<'plan'> = {
  params: { lab: null, choices: USUAL_CHOICES },
  frame: { setUps: [], progress: 0, conclusion: '' },
};

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
const changed = (lab: Lab, changes: Changes): Lab => ({
  ...lab,
  scenario: withChanges(lab.scenario, changes),
});

const describeError = ({ errorShare, shareOfTarget }: SetUp) =>
  errorShare === null
    ? 'unmeasured'
    : `±${formatPercent(errorShare)}${shareOfTarget * (1 + errorShare) > 1 ? ', so a real one may miss' : ''}`;

interface Props {
  lab: Lab;
  onChange(lab: Lab, isTyped?: boolean): void;
}

export function Plan({ lab, onChange }: Props) {
  const { params, frame, controls, set, problem } = useView('plan', IDLE);
  const [choices, setChoices] = useKept('playground/plan-choices', USUAL_CHOICES);
  const [finished, setFinished] = useKept<Shown<'plan'> | null>('playground/plan', null);

  /** A plan holds for the set-up that it was made from, and for each of its own rows. */
  const holdsNow = (from: ParamsOf<'plan'>, setUps: SetUp[]) =>
    from.lab !== null &&
    isSame(from.choices, choices) &&
    [from.lab, ...setUps.map(({ changes }) => changed(from.lab!, changes))].some((each) => isSame(each, lab));

  const live = params === controls ? frame : IDLE.frame;
  const isRunning = controls.lab !== null && live.progress < 1;
  const isOvertaken = controls.lab !== null && !holdsNow(controls, live.setUps);
  useEffect(() => {
    if (isOvertaken) set({ lab: null });
  }, [isOvertaken, set]);
  useEffect(() => {
    if (frame.conclusion) setFinished({ params, frame });
  }, [params, frame, setFinished]);

  const shown = isRunning ? { params: controls, frame: live } : finished;
  const isCurrent = shown !== null && holdsNow(shown.params, shown.frame.setUps);
  const setUps = isCurrent ? shown.frame.setUps : [];
  const caveats = new Set(setUps.flatMap(({ caveat }) => caveat ?? []));
  const { server } = lab.scenario;

  return (
    <>
      <PlanChoicesForm
        choices={choices}
        server={server.kind === 'slots' ? {} : server}
        onChange={setChoices}
        onOwnPrice={(dollarsPerGpuHour) => onChange(changed(lab, { server: { dollarsPerGpuHour } }), true)}
      />
      <div className="row">
        <button
          type="button"
          className="button primary"
          onClick={() => set(isRunning ? { lab: null } : { lab, choices })}
        >
          {isRunning ? 'Cancel' : 'Find the cheapest'}
        </button>
        {isRunning && <progress aria-label="Set-ups tried" value={live.progress} />}
      </div>
      {problem && !isRunning && !isCurrent && (
        <p className="problem" role="alert">
          {inFormWords(problem)}.
        </p>
      )}
      <p role="status">
        {isCurrent
          ? shown.frame.conclusion
          : shown && 'The set-up or the choices have changed since the last plan. Search again.'}
      </p>
      {setUps.length > 0 && (
        <div className="stack plan" data-plan>
          <Table
            rows={[
              ['The cheapest for each GPU and precision', 'An hour', 'Of target', 'Error', ''],
              ...setUps.map((setUp) => {
                const used = changed(shown!.params.lab!, setUp.changes);
                return [
                  <>
                    <b>{describeHardware(setUp.server)}</b>
                    <span className="note">{describeSettings(setUp.server)}</span>
                  </>,
                  formatDollars(setUp.dollarsPerHour),
                  formatPercent(setUp.shareOfTarget),
                  describeError(setUp),
                  isSame(used, lab) ? (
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
            Every row meets the targets by the verdict’s own rule. “Of target” is the worst p99 in the worst
            run. The error is the simulator’s measured median for time per token on that GPU. Tails near
            capacity are less certain, so confirm a plan on the real thing.
            {setUps[0].changes.fleet &&
              ' A plan fixes the number of replicas, so it leaves out the autoscaler and faults on a named replica.'}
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
