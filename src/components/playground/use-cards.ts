import { useState } from 'react';
import type { ColumnChoice } from '#importers/trace-columns.ts';
import type { Opened } from '#views/open-file.ts';
import { jobsOf } from '#worker/jobs.ts';
import { useKept } from '../kept/use-kept.ts';
import type { Card } from './FileCard.tsx';

const MOST_CARDS = 12;
const jobs = jobsOf('open');

const isCards = (stored: unknown) =>
  Array.isArray(stored) && stored.every((card) => Array.isArray(card?.table) && Array.isArray(card.notes));

const cardOf = (name: string, opened: Opened): Card => ({ ...opened, name, id: Math.random() });

/** The files that have been opened, newest first. Cards outlast a reload, and the files behind them do not. */
export function useCards() {
  const [cards, setCards, kept] = useKept<Card[]>('playground:files', [], { isValid: isCards });
  const [problems, setProblems] = useKept<string[]>('playground:file-problems', []);
  const [progress, setProgress] = useState<number>();
  const [files] = useState(() => new Map<number, File>());

  /** Null if it is refused, with the reason added to the problems. */
  async function read(file: File, columns?: ColumnChoice): Promise<Card | null> {
    setProgress(0);
    try {
      const card = cardOf(file.name, await jobs.open(file, columns, setProgress));
      if (card.mapping) files.set(card.id, file);
      return card;
    } catch (error) {
      setProblems((earlier) => [...earlier, `${file.name}: ${(error as Error).message}`]);
      return null;
    } finally {
      setProgress(undefined);
    }
  }

  /** Resolves to whether every file was read. */
  async function open(chosen: File[]): Promise<boolean> {
    setProblems([]);
    const added: Card[] = [];
    for (const file of chosen) {
      const card = await read(file);
      if (card) added.push(card);
    }
    const isRead = added.filter(({ problem }) => !problem).length === chosen.length;
    // The newest scrape pairs with an earlier one, whether they came together or not.
    const [newest, ...others] = [...added.toReversed(), ...kept.current()].filter(({ scrape }) => scrape);
    if (others.length > 0 && added.includes(newest)) {
      const found = await jobs.change(
        newest.scrape!,
        others.map(({ scrape }) => scrape!),
      );
      if (typeof found === 'string') newest.notes.push(found);
      else added.unshift(cardOf('Two scrapes', found));
    }
    const isMended = ({ name, problem }: Card) => problem && added.some((card) => card.name === name);
    setCards((earlier) =>
      [...added, ...earlier.filter((card) => !isMended(card))].slice(0, Math.max(MOST_CARDS, added.length)),
    );
    return isRead;
  }

  const edit = (id: number, change: (card: Card) => Card[]) =>
    setCards((all) => all.flatMap((card) => (card.id === id ? change(card) : [card])));

  /** Puts a new reading of the file in the card's place. */
  async function reread(id: number, file: File, columns: ColumnChoice) {
    setProblems([]);
    const card = await read(file, columns);
    if (card) edit(id, () => [card]);
    return card;
  }

  return { cards, files, problems, progress, open, edit, reread };
}
