import { useId } from 'react';
import type { Symptoms } from '#engine/napkin/diagnosis.ts';
import { formatCount } from '#text/format.ts';
import { type Reading, READING_IDS, READINGS, type Texts, textsOf } from '#views/tree-readings.ts';
import { walkTree } from '#views/tree.ts';
import { Figure } from '../charts/Figure.tsx';
import { Segmented } from '../controls/Segmented.tsx';
import { useKept } from '../kept/use-kept.ts';
import { TreeBranches } from './TreeBranches.tsx';
import './tree.css';

const OWN = 'Your own';

const isTexts = (value: unknown) =>
  value instanceof Object && Object.values(value).every((text) => typeof text === 'string');

interface Props {
  /** Readings to start from. The reader may type their own over them. */
  cases: Record<string, Partial<Symptoms>>;
  /** Where the readings are from, if they were taken on the reader's server. Without it they are examples. */
  basis?: string;
}

export function Tree({ cases, basis }: Props) {
  const starts = basis ? cases : { ...cases, [OWN]: {} };
  const names = Object.keys(starts);
  const [chosen, setChosen] = useKept(basis ? null : 'tree:start', names[0], {
    isValid: (name) => names.includes(name as string),
  });
  const given = textsOf(starts[chosen]);
  // What is typed belongs to the readings under it, whatever budgets they are held to.
  const measured = [given.ttftMs, given.queueMs, given.itlMs, given.itlMedianMs, given.peakKvPercent];
  const [typed, setTyped, { forget }] = useKept<Texts>(
    `tree:${chosen}:${measured.join()}`,
    {},
    { isValid: isTexts },
  );
  const type = (id: Reading, text: string) => setTyped((before) => ({ ...before, [id]: text }));

  const texts = { ...given, ...typed };
  const { possible, doubts, finding } = walkTree(texts);
  const isEdited = READING_IDS.some((id) => id in typed);
  const originOf = (id: Reading) => (!texts[id] ? '' : id in typed ? 'yours' : basis ? '' : 'example');
  const exampleCount = READING_IDS.filter((id) => originOf(id) === 'example').length;
  const treeId = useId();
  const doubtsId = `${treeId}doubts`;

  function settle(id: Reading, answer: string) {
    type(id, answer);
    // The pressed button is about to go.
    document.getElementById(treeId + id)!.focus();
  }

  function describeBasis() {
    if (basis) return isEdited ? `${basis}, and then changed by you` : basis;
    if (exampleCount === 0) return 'Your own readings';
    return isEdited ? 'A simulated example, with your changes' : 'A simulated example';
  }
  const mixed = `This mixes your figures with ${formatCount(exampleCount, 'reading')} from the example. Choose “${OWN}” to start from empty boxes.`;

  return (
    <Figure
      id="tree"
      title="The diagnostic tree"
      basis={describeBasis()}
      caption={isEdited && exampleCount > 0 ? `${finding} ${mixed}` : finding}
      onReset={isEdited ? forget : chosen === names[0] ? undefined : () => setChosen(names[0])}
    >
      <div className="needs-script" hidden={names.length < 2}>
        <Segmented
          label="Start from"
          value={chosen}
          onChange={setChosen}
          options={Object.fromEntries(names.map((name) => [name, name]))}
        />
      </div>
      <div className="readings">
        {READING_IDS.map((id) => {
          const isDoubted = doubts.some(({ about }) => about.includes(id));
          return (
            <label key={id} data-origin={originOf(id)}>
              {READINGS[id].name}, {READINGS[id].unit}
              <input
                type="text"
                inputMode="decimal"
                autoComplete="off"
                id={treeId + id}
                name={id}
                value={texts[id] ?? ''}
                aria-invalid={isDoubted}
                aria-describedby={isDoubted ? doubtsId : undefined}
                onChange={({ target }) => type(id, target.value)}
              />
              <small>{originOf(id)}</small>
            </label>
          );
        })}
      </div>
      <div id={doubtsId} className="doubts stack" aria-live="polite">
        {doubts.map(({ about: [id], question, answers = [] }) => (
          <p key={id} className="row">
            <span className="problem">{question}</span>
            {answers.map((answer) => (
              <button key={answer} type="button" className="button" onClick={() => settle(id, answer)}>
                {answer}
              </button>
            ))}
          </p>
        ))}
      </div>
      <TreeBranches possible={possible} />
    </Figure>
  );
}
