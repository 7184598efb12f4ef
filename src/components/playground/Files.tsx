import type { ColumnChoice } from '#importers/trace-columns.ts';
import type { Lab } from '#views/playground/lab.ts';
import { DropZone } from '../controls/DropZone.tsx';
import { FileButton } from '../controls/FileButton.tsx';
import { type Card, FileCard } from './FileCard.tsx';
import { PasteBox } from './PasteBox.tsx';
import { useCards } from './use-cards.ts';
import { useLatest } from './use-latest.ts';

export function Files({ lab, onChange }: { lab: Lab; onChange(lab: Lab): void }) {
  const { cards, files, problems, progress, open: onFiles, edit, reread } = useCards();
  const latest = useLatest(lab);

  /** A replay follows its file's new columns. */
  async function readAgain({ id, trace }: Card, file: File, columns: ColumnChoice) {
    const card = await reread(id, file, columns);
    if (card?.trace && trace && trace.id === latest.current.trace?.id)
      onChange({ ...latest.current, trace: card.trace });
  }

  return (
    <>
      <DropZone onFiles={onFiles}>
        <FileButton label="Choose files" multiple onFiles={onFiles} />
        <span>
          or drop them here: a trace, a benchmark result, one or two /metrics scrapes, a model’s config.json,
          or a scenario.
        </span>
        <PasteBox onRead={onFiles} />
      </DropZone>
      <p className="note">
        Nothing leaves this browser, and only numbers and column names are kept from a file.
      </p>
      {progress !== undefined && <progress aria-label="Reading" value={progress} />}
      {problems.map((problem) => (
        <p key={problem} className="problem" role="alert">
          {problem}
        </p>
      ))}
      {cards.map((card) => (
        <FileCard
          key={card.id}
          card={card}
          file={files.get(card.id)}
          lab={lab}
          onChange={onChange}
          onEdit={(changes) => edit(card.id, (now) => [{ ...now, ...changes }])}
          onRead={(file, columns) => readAgain(card, file, columns)}
          onRemove={() => edit(card.id, () => [])}
        />
      ))}
    </>
  );
}
