import { useEffect, useState } from 'react';
import { withChanges } from '#advice/changes.ts';
import { USUAL_CHOICES } from '#advice/plan/choices.ts';
import { isSameJson } from '#text/same-json.ts';
import type { Shown } from '#views/index.ts';
import type { Pin } from '#views/playground/explore.ts';
import { inFormWords } from '#views/playground/fields.ts';
import type { Lab } from '#views/playground/lab.ts';
import { PRESET_LABS } from '#views/playground/presets.ts';
import { carryPrices, withKnownPrice } from '#views/playground/prices.ts';
import { jobsOf } from '#worker/jobs.ts';
import { Segmented } from '../controls/Segmented.tsx';
import { Select } from '../controls/Select.tsx';
import { useHydrated, useKept } from '../kept/use-kept.ts';
import { useView } from '../widgets/use-view.ts';
import { Files } from './Files.tsx';
import { Form } from './Form.tsx';
import { Levers } from './Levers.tsx';
import { Plan } from './Plan.tsx';
import './playground.css';
import { verdictWithLever } from './result-rows.ts';
import { Results } from './Results.tsx';
import { Sweep } from './Sweep.tsx';
import { TakeAway } from './TakeAway.tsx';
import { useLab } from './use-lab.ts';

const TABS = { results: 'Results', sweep: 'Sweep', plan: 'Plan', files: 'Your files', away: 'Take it away' };
const check = jobsOf('files').check;

export function Playground(opening: Shown<'explore'>) {
  const { params, frame, set, problem } = useView('explore', opening);
  const { lab, setLab, showLink, linkProblem, undo, canUndo, isRestoring } = useLab(
    opening.params.lab,
    check,
  );
  const [pins, setPins] = useKept<Pin[]>('playground/pins', opening.params.pins);
  const [choices, setChoices] = useKept('playground/plan-choices', USUAL_CHOICES);
  const { prices } = choices;
  const [tab, setTab] = useKept<keyof typeof TABS>('playground/tab', 'results', {
    isValid: (id) => Object.hasOwn(TABS, String(id)),
  });
  const [firstLab, setFirstLab] = useState<Lab>();
  if (!isRestoring && !firstLab) setFirstLab(lab);
  const isHydrated = useHydrated();
  const isAnswered = params.lab === lab && params.pins === pins && isSameJson(params.prices, prices);
  const isOpening = params === opening.params && isAnswered;
  // A kept set-up that cannot run must not be shown the opening example's results as its own.
  const hasResults = !(problem && params === opening.params && firstLab !== opening.params.lab);
  useEffect(() => {
    if (!isRestoring && !isOpening) set({ lab, pins, prices });
  }, [set, lab, pins, prices, isRestoring, isOpening]);
  useEffect(() => showLink(params.lab, frame.fragment), [showLink, params.lab, frame.fragment]);

  function edit(changed: Lab, isTyped?: boolean) {
    const [scenario, known] = carryPrices(lab.scenario, changed.scenario, prices);
    if (known !== prices) setChoices({ ...choices, prices: known });
    setLab({ ...changed, scenario }, isTyped);
  }

  return (
    <div
      className="wide ui lab"
      data-widget="playground"
      data-restoring={(isHydrated && isRestoring) || undefined}
    >
      <div className="stack">
        <div className="fields">
          <Select
            label="Start from"
            value=""
            onChange={(name) => setLab({ scenario: withKnownPrice(PRESET_LABS[name].scenario, prices) })}
            options={[
              ['', 'A preset'],
              ...Object.keys(PRESET_LABS).map((name): [string, string] => [name, name]),
            ]}
          />
          <button type="button" className="button" disabled={!canUndo} onClick={undo}>
            Undo
          </button>
        </div>
        <Form lab={lab} filled={frame.filled} onChange={edit} check={check} />
      </div>
      <div className="stack">
        {linkProblem && (
          <p className="problem" role="alert">
            {linkProblem}
          </p>
        )}
        {problem && (
          <p className="problem" role="alert">
            {inFormWords(problem)}.{hasResults && ' The results below are from before this change.'}
          </p>
        )}
        <p className="verdict" role="status" data-stale={params.lab !== lab}>
          {hasResults && verdictWithLever(frame)}
        </p>
        {frame.filled.note && <p className="note">{frame.filled.note}</p>}
        <Segmented label="Show" value={tab} onChange={(id) => setTab(id)} options={TABS} />
        {tab === 'results' && hasResults && (
          <Results frame={frame} pins={pins} onPins={setPins}>
            {frame.advice && (
              <Levers
                advice={frame.advice}
                runCount={frame.runCount}
                isStale={params.lab !== lab || !isSameJson(params.prices, prices)}
                onApply={(changes) => edit({ ...lab, scenario: withChanges(lab.scenario, changes) })}
              />
            )}
          </Results>
        )}
        {tab === 'sweep' && hasResults && <Sweep lab={params.lab} onChange={edit} />}
        <div className="stack" hidden={tab !== 'plan'}>
          <Plan lab={lab} choices={choices} onChange={setLab} onChoices={setChoices} />
        </div>
        <div className="stack" hidden={tab !== 'files'}>
          <Files lab={lab} onChange={setLab} />
        </div>
        {tab === 'away' &&
          (problem ? (
            <p className="note">There is nothing to take away until this set-up can run.</p>
          ) : (
            <TakeAway lab={params.lab} frame={frame} />
          ))}
      </div>
    </div>
  );
}
