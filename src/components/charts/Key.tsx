import type { Idea } from './idea.ts';

/** Names the colours, where marks are too small to carry their own labels. */
export function Key({ of }: { of: Partial<Record<Idea, string>> }) {
  return (
    <span className="row key">
      {Object.entries(of).map(([idea, name]) => (
        <span key={idea} className="idea" data-idea={idea}>
          {name}
        </span>
      ))}
    </span>
  );
}
