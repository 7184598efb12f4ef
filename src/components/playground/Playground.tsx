import { useEffect, useState } from 'react';
import type { Shown } from '#views/index.ts';
import type { Pin } from '#views/playground/explore.ts';
import { PRESET_LABS } from '#views/playground/presets.ts';
import { jobsOf } from '#worker/jobs.ts';
import { Segmented } from '../controls/Segmented.tsx';
import { Select } from '../controls/Select.tsx';
import { useView } from '../widgets/use-view.ts';
import { Files } from './Files.tsx';
import { Form } from './Form.tsx';
import { Plan } from './Plan.tsx';
import './playground.css';
import { Results } from './Results.tsx';
import { Sweep } from './Sweep.tsx';
import { TakeAway } from './TakeAway.tsx';
import { useLab } from './use-lab.ts';

const TABS = { results: 'Results', sweep: 'Sweep', plan: 'Plan', files: 'Your files', away: 'Take it away' };
const check = jobsOf('files').check;

export function Playground(opening: Shown<'explore'>) {
  const { params, frame, set, problem } = useView('explore', opening);
  const { lab, setLab, setAnswer, linkProblem, undo, canUndo } = useLab(opening.params.lab, check);
  const [pins, setPins] = useState<Pin[]>(opening.params.pins);
  const [tab, setTab] = useState<keyof typeof TABS>('results');
  useEffect(() => set({ lab, pins }), [set, lab, pins]);
  useEffect(
    () => setAnswer({ lab: params.lab, fragment: frame.fragment }),
    [setAnswer, params.lab, frame.fragment],
  );

  return (
    <div className="wide ui lab" data-widget="playground">
      <div className="stack">
        <div className="fields">
          <Select
            label="Start from"
            value=""
            onChange={(name) => setLab(PRESET_LABS[name])}
            options={[
              ['', 'A preset'],
              ...Object.keys(PRESET_LABS).map((name): [string, string] => [name, name]),
            ]}
          />
          <button type="button" className="button" disabled={!canUndo} onClick={undo}>
            Undo
          </button>
        </div>
        <Form lab={lab} filled={frame.filled} onChange={setLab} check={check} />
      </div>
      <div className="stack">
        {linkProblem && (
          <p className="problem" role="alert">
            {linkProblem}
          </p>
        )}
        {problem && (
          <p className="problem" role="alert">
            {problem}. The results below are from before this change.
          </p>
        )}
        <p className="verdict" role="status">
          {frame.verdict}
        </p>
        {frame.filled.note && <p className="note">{frame.filled.note}</p>}
        <Segmented label="Show" value={tab} onChange={(id) => setTab(id)} options={TABS} />
        {tab === 'results' && <Results frame={frame} onPins={setPins} />}
        {tab === 'sweep' && <Sweep lab={params.lab} onChange={setLab} />}
        <div className="stack" hidden={tab !== 'plan'}>
          <Plan lab={lab} onChange={setLab} />
        </div>
        <div className="stack" hidden={tab !== 'files'}>
          <Files lab={lab} onChange={setLab} />
        </div>
        {tab === 'away' && <TakeAway lab={params.lab} frame={frame} />}
      </div>
    </div>
  );
}
