import { useEffect, useRef } from 'react';
import type { ScenarioInput } from '#engine/scenario.ts';
import { isSameJson } from '#text/same-json.ts';
import type { Lab } from '#views/playground/lab.ts';
import { mergeEdits } from '#views/playground/merge-edits.ts';
import { useKept } from '../kept/use-kept.ts';

const MOST_ROWS_SHOWN = 1000;

interface Props {
  lab: Lab;
  onChange(lab: Lab): void;
  check(scenario: unknown): Promise<unknown>;
}

/** `base` is what the box showed when typing began, so that Apply can tell those edits from the form's since. */
interface Draft {
  base: unknown;
  text: string;
  problem?: string;
}

const hidesRows = ({ trace, scenario: { traffic } }: Lab) =>
  traffic.kind === 'trace' && (trace !== undefined || traffic.requests.length > MOST_ROWS_SHOWN);

export function JsonEditor({ lab, onChange, check }: Props) {
  const [draft, setDraft] = useKept<Draft | null>('playground/json', null);
  const fold = useRef<HTMLDetailsElement>(null);
  const hasDraft = draft !== null;
  // Edits kept through a reload are put back in view. Only the reader folds the box.
  useEffect(() => void (hasDraft && (fold.current!.open = true)), [hasDraft]);
  const { scenario } = lab;
  const shown = hidesRows(lab)
    ? { ...scenario, traffic: { ...scenario.traffic, requests: undefined } }
    : scenario;

  async function apply({ base, text }: Draft) {
    try {
      const edited = JSON.parse(text);
      const merged = mergeEdits(base, edited, scenario) as ScenarioInput;
      await check(merged);
      const hasOwnRows = edited.traffic?.kind !== 'trace' || edited.traffic.requests !== undefined;
      const isTrafficEdited = !isSameJson(merged.traffic, scenario.traffic);
      onChange({ ...lab, scenario: merged, ...(hasOwnRows && isTrafficEdited && { trace: undefined }) });
      setDraft(null);
    } catch (error) {
      setDraft({ base, text, problem: (error as Error).message });
    }
  }

  return (
    <details ref={fold}>
      <summary>As JSON: rate changes, faults, custom hardware</summary>
      <textarea
        className="wire"
        aria-label="Scenario JSON"
        rows={14}
        spellCheck={false}
        value={draft?.text ?? JSON.stringify(shown, null, 1)}
        onChange={({ target }) => setDraft({ base: draft?.base ?? shown, text: target.value })}
      />
      {hidesRows(lab) && <p className="note">The trace’s rows are not shown here. They stay as they are.</p>}
      <div className="row">
        <button type="button" className="button" disabled={!draft} onClick={() => apply(draft!)}>
          Apply
        </button>
        {draft && (
          <button type="button" className="button quiet" onClick={() => setDraft(null)}>
            Discard these edits
          </button>
        )}
      </div>
      {draft?.problem && (
        <p className="problem" role="alert">
          {draft.problem}
        </p>
      )}
    </details>
  );
}
