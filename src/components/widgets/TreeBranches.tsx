import type { ReactNode } from 'react';
import { CAUSES } from '#content/causes.ts';
import { type Cause, FULL_KV_PERCENT, STALL_RATIO } from '#engine/napkin/diagnosis.ts';

/** `possible` lists, for each budget, the causes that its readings leave open. */
export function TreeBranches({ possible }: { possible: Cause[][] }) {
  const branch = (causes: Cause[], text: ReactNode, children?: ReactNode) => (
    <li
      data-taken={possible.some((open) => open.length > 0 && open.every((cause) => causes.includes(cause)))}
    >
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
      )}
    </ul>
  );
}
