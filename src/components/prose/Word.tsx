import type { ReactNode } from 'react';
import type { Idea } from '../charts/idea.ts';

/** A word in the colour of the thing it names. */
export function Word({ is, children }: { is: Idea; children: ReactNode }) {
  return (
    <span className="idea" data-idea={is}>
      {children}
    </span>
  );
}
