import { type ReactNode, useState } from 'react';
import { CAUSES } from '#content/causes.ts';
import {
  type Cause,
  diagnose,
  FULL_KV_PERCENT,
  STALL_RATIO,
  type Symptoms,
} from '#engine/napkin/diagnosis.ts';
import { Figure } from '../charts/Figure.tsx';
import { Segmented } from '../controls/Segmented.tsx';
import './tree.css';

const READINGS: Record<keyof Symptoms, string> = {
  ttftMs: 'p99 TTFT, ms',
  ttftBudgetMs: 'TTFT budget, ms',
  queueMs: 'p99 queue, ms',
  itlMs: 'p99 ITL, ms',
  itlBudgetMs: 'ITL budget, ms',
  itlMedianMs: 'p50 ITL, ms',
  peakKvPercent: 'Peak cache, %',
};

const NEEDS: Record<Cause, (keyof Symptoms)[]> = {
  prefill: ['queueMs'],
  memory: ['queueMs'],
  capacity: ['queueMs', 'peakKvPercent'],
  decode: ['itlMedianMs'],
  preemption: ['itlMedianMs'],
  stall: ['itlMedianMs', 'peakKvPercent'],
};

/** `cases` are readings to start from. The reader may type their own over them. */
export function Tree({
  cases,
  basis = 'Simulated readings',
}: {
  basis?: string;
  cases: Record<string, Partial<Symptoms>>;
}) {
  const [chosen, setChosen] = useState(Object.keys(cases)[0]);
  const [typed, setTyped] = useState<Partial<Record<keyof Symptoms, string>>>({});
  const names = Object.keys(READINGS) as (keyof Symptoms)[];
  const textOf = (name: keyof Symptoms) =>
    typed[name] ?? (cases[chosen][name] === undefined ? '' : String(Math.round(cases[chosen][name])));
  const now = Object.fromEntries(
    names.map((name) => [name, Number(textOf(name) || NaN)]),
  ) as unknown as Symptoms;
  const isKnown = (name: keyof Symptoms) => now[name] >= 0;
  const missed = diagnose(now);
  // A reading that a missed budget is waiting on comes first.
  const unreadable = [...missed.flatMap((cause) => NEEDS[cause]), ...names].find((name) => !isKnown(name));
  // A branch is walked only as far as its readings go.
  const found = missed.filter((cause) => NEEDS[cause].every(isKnown));

  const branch = (causes: Cause[], text: ReactNode, children?: ReactNode, among = found) => (
    <li data-taken={causes.some((cause) => among.includes(cause))}>
      <span>{text}</span>
      {children && <ul>{children}</ul>}
    </li>
  );
  const leaf = (cause: Cause, test: string) =>
    branch(
      [cause],
      <>
        {test}: <b>{CAUSES[cause].name.toLowerCase()}.</b>{' '}
        <span className="note">{CAUSES[cause].levers}</span>
      </>,
    );
  const full = `The cache reached ${FULL_KV_PERCENT}%`;

  return (
    <Figure
      id="tree"
      title="The diagnostic tree"
      basis={Object.keys(typed).length > 0 ? 'Your own readings' : `${basis}: type your own over them`}
      caption={
        found.map((cause) => `These readings point to ${CAUSES[cause].name.toLowerCase()}.`).join(' ') ||
        (unreadable
          ? `${missed.length > 0 ? 'A budget is missed. ' : ''}Fill in “${READINGS[unreadable]}” to go on.`
          : 'Both budgets hold. If people still complain, look before the server: network, retrieval and retries.')
      }
    >
      <div className="needs-script" hidden={Object.keys(cases).length < 2}>
        <Segmented
          label="Start from"
          value={chosen}
          onChange={(name) => (setChosen(name), setTyped({}))}
          options={Object.fromEntries(Object.keys(cases).map((name) => [name, name]))}
        />
      </div>
      <div className="readings">
        {names.map((name) => (
          <label key={name}>
            {READINGS[name]}
            <input
              type="number"
              min={0}
              step="any"
              name={name}
              value={textOf(name)}
              onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
            />
          </label>
        ))}
      </div>
      <ul className="columns tree">
        {branch(
          ['memory', 'capacity', 'prefill'],
          <b>TTFT is over budget</b>,
          <>
            {branch(
              ['memory', 'capacity'],
              'The queue is half of it or more',
              <>
                {leaf('memory', full)}
                {leaf('capacity', 'It did not')}
              </>,
            )}
            {leaf('prefill', 'The queue is short')}
          </>,
          missed,
        )}
        {branch(
          ['decode', 'preemption', 'stall'],
          <b>ITL is over budget</b>,
          <>
            {branch(
              ['preemption', 'stall'],
              `The median is within budget, and p99 is ${STALL_RATIO} times it or more`,
              <>
                {leaf('preemption', full)}
                {leaf('stall', 'It did not')}
              </>,
            )}
            {leaf('decode', 'The median is over budget, or close to p99')}
          </>,
          missed,
        )}
      </ul>
    </Figure>
  );
}
