import type { Question } from '#grading/question.ts';
import { Table } from '../charts/Table.tsx';
import { RichText } from './RichText.tsx';

/** One row of readings is too wide for a phone, so it stands on end. */
const upright = ([names, values]: string[][]) => [
  ['Reading', 'Value'],
  ...names.map((name, i) => [name, values[i]]),
];

export function Asks({ question }: { question: Question }) {
  return (
    <>
      <p className="asks">
        <RichText text={question.prompt} />
      </p>
      {question.table && (
        <Table rows={question.table.length === 2 ? upright(question.table) : question.table} />
      )}
    </>
  );
}
