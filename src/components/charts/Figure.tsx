import type { ReactNode, Ref } from 'react';
import type { Scenario } from '#engine/scenario.ts';
import { PlaygroundLink } from './PlaygroundLink.tsx';

interface Props {
  id: string;
  title: string;
  /** Which level of truth this is, and what it rests on. */
  basis: string;
  /** One sentence on what is happening now. Screen readers announce it when it changes. */
  caption: ReactNode;
  problem?: string;
  /** What the figure is running, for the reader to take further. */
  scenario?: Scenario;
  /** Puts the controls back as the text describes them. Undefined while they are so. */
  onReset?(): void;
  ref?: Ref<HTMLElement>;
  children: ReactNode;
}

export function Figure({ id, title, basis, caption, problem, scenario, ref, children, ...optional }: Props) {
  return (
    <figure className="figure wide stack ui" id={`figure-${id}`} data-widget={id} ref={ref}>
      <header>
        <strong>{title}</strong>
        <span className="note row">
          {basis} {scenario && <PlaygroundLink scenario={scenario} />}
          {'onReset' in optional && (
            // Always there, so that the figure does not shift under a slider that has begun to move.
            <button
              type="button"
              className="reset needs-script"
              aria-disabled={!optional.onReset}
              onClick={optional.onReset}
            >
              Reset
            </button>
          )}
        </span>
      </header>
      {children}
      {problem && (
        <p className="problem" role="alert">
          {problem}
        </p>
      )}
      <figcaption aria-live="polite">{caption}</figcaption>
    </figure>
  );
}
