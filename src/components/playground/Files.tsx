import { useRef, useState } from 'react';
import type { Upload } from '#views/playground/files.ts';
import type { Lab } from '#views/playground/lab.ts';
import { jobsOf } from '#worker/jobs.ts';
import { DropZone } from '../controls/DropZone.tsx';
import { FileButton } from '../controls/FileButton.tsx';
import { FileCard, type Opened } from './FileCard.tsx';

const files = jobsOf('files');

export function Files({ lab, onChange }: { lab: Lab; onChange(lab: Lab): void }) {
  const [cards, setCards] = useState<{ upload: Upload; opened: Opened }[]>([]);
  const [problems, setProblems] = useState<string[]>([]);
  const [progress, setProgress] = useState<number>();
  const uploads = useRef(0);

  async function open(chosen: Omit<Upload, 'id'>[]) {
    const read: typeof cards = [];
    const faults: string[] = [];
    for (const each of chosen) {
      const upload = { ...each, id: ++uploads.current };
      setProgress(0);
      await files.open(upload, setProgress).then(
        (opened) => read.push({ upload, opened }),
        ({ message }: Error) => faults.push(`${upload.file.name}: ${message}`),
      );
    }
    // The newest scrape pairs with the one before it, whether they came together or not.
    const scrapes = [...read.toReversed(), ...cards].filter(
      ({ opened }) => opened.symptoms && !opened.title.startsWith('The change'),
    );
    if (scrapes.length > 1 && read.includes(scrapes[0])) {
      const upload = { id: ++uploads.current, file: new File([], 'The last two scrapes') };
      await files.change(scrapes[0].upload, scrapes[1].upload).then(
        (opened) => read.unshift({ upload, opened: opened as Opened }),
        ({ message }: Error) => faults.push(message),
      );
    }
    setProgress(undefined);
    setProblems(faults);
    setCards((kept) =>
      [...read, ...kept.filter(({ upload }) => !read.some((card) => card.upload.file === upload.file))].slice(
        0,
        Math.max(8, read.length),
      ),
    );
  }
  const onFiles = (dropped: File[]) => open(dropped.map((file) => ({ file })));

  return (
    <>
      <DropZone onFiles={onFiles}>
        <FileButton label="Choose files" multiple onFiles={onFiles} />
        <span>
          or drop them here: a trace, a benchmark result, one or two /metrics scrapes, a model’s config.json,
          or a scenario.
        </span>
        <textarea
          aria-label="Paste text"
          placeholder="Or paste text here"
          rows={1}
          value=""
          onChange={({ target }) =>
            target.value.length > 1 && onFiles([new File([target.value], 'Pasted text')])
          }
          onPaste={(event) => {
            event.preventDefault();
            void onFiles([new File([event.clipboardData.getData('text')], 'Pasted text')]);
          }}
        />
      </DropZone>
      <p className="note">Nothing leaves this browser, and only numbers are kept from a file.</p>
      {progress !== undefined && <progress aria-label="Reading" value={progress} />}
      {problems.map((problem) => (
        <p key={problem} className="problem" role="alert">
          {problem}
        </p>
      ))}
      {cards.map((card) => (
        <FileCard
          key={card.upload.id}
          {...card}
          lab={lab}
          onChange={onChange}
          onReopen={(upload) => open([upload])}
        />
      ))}
    </>
  );
}
