import type { Changes } from '#advice/changes.ts';
import type { Advice, Recommendation } from '#advice/verdict/advice.ts';
import { formatCount } from '#text/format.ts';
import { hashOf } from '#text/hash.ts';

const SHOWN_AT_FIRST = 4;
const OUTCOMES = {
  meets: '✓ Meets',
  'too close to call': '≈ Too close to call',
  misses: '✕ Not enough alone',
};

const idOf = (action: string) => `lever-${hashOf(action)}`;

interface Props {
  advice: Advice;
  runCount: number;
  /** The form has moved on, so what was measured may no longer hold. */
  isStale: boolean;
  onApply(changes: Changes): void;
}

export function Levers({ advice: { recommended, unhelpful, progress }, runCount, isStale, onApply }: Props) {
  const list = (levers: Recommendation[]) => (
    <ul className="levers">
      {levers.map(({ action, effect, cost, judgement, changes }) => (
        <li key={action} data-lever={judgement}>
          <p>
            <b id={idOf(action)}>{action}.</b> {effect}
            <span className="note">
              <b>{OUTCOMES[judgement]}.</b> {cost}
            </span>
          </p>
          <button
            type="button"
            className="button"
            aria-describedby={idOf(action)}
            disabled={isStale}
            onClick={() => onApply(changes)}
          >
            Apply this
          </button>
        </li>
      ))}
    </ul>
  );
  const [best, rest] = [recommended.slice(0, SHOWN_AT_FIRST), recommended.slice(SHOWN_AT_FIRST)];
  return (
    <section className="stack advice" aria-label="What to try" aria-busy={progress < 1}>
      <p>
        <span className="eyebrow">What to try</span>{' '}
        <span className="note">
          Each was simulated on this traffic{runCount > 1 && `, over the same ${runCount} runs`}.
        </span>
      </p>
      {best.length > 0 && list(best)}
      {progress < 1 && (
        <label className="row note">
          <progress value={progress} /> {best.length > 0 ? 'Trying levers together…' : 'Trying each lever…'}
        </label>
      )}
      {rest.length > 0 && (
        <details>
          <summary>
            {rest.length} more that {rest.length === 1 ? 'helps' : 'help'}
          </summary>
          {list(rest)}
        </details>
      )}
      {unhelpful.length > 0 && (
        <details>
          <summary>{formatCount(unhelpful.length, 'lever')} tried with no clear gain</summary>
          <ul className="levers">
            {unhelpful.map(({ action, effect }) => (
              <li key={action}>
                <p>
                  {action}. <span className="note">{effect}</span>
                </p>
              </li>
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}
