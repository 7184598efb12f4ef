import { parseArgs } from 'node:util';
import { InputError } from '#text/input-error.ts';
import { gradeClass } from '#views/class/gradebook.ts';
import { readInput } from './read-input.ts';

export async function gradeCommand(args: string[]): Promise<void> {
  const { positionals } = parseArgs({ args, allowPositionals: true });
  if (positionals.length === 0) throw new InputError('grade takes one or more hand-in files');
  const showProgress = (done: number) =>
    process.stderr.isTTY && process.stderr.write(`${done} of ${positionals.length}\r`);
  const { csv, bad, notes } = await gradeClass(
    positionals.map((name) => ({ name, read: () => readInput(name) })),
    showProgress,
  );
  const tell = (file: string, text: string) =>
    console.error(`latency-lab: ${file}: ${text}`.replace(/\p{Cc}+/gu, ' '));
  for (const { file, problem } of bad) tell(file, problem);
  for (const { file, note } of notes) tell(file, note);
  // Names come from learners, and must not drive the instructor's terminal.
  process.stdout.write(process.stdout.isTTY ? csv.replace(/[^\P{Cc}\r\n]/gu, '?') : csv);
  if (bad.length > 0) process.exitCode = 2;
}
