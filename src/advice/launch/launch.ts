type Optional = string | false | null;

/** One server's way to start a replica. An entry that is false or null is left out. */
export interface Launch {
  environment: Optional[];
  program: string;
  flags: Optional[];
  notes: Optional[];
}

/** The server cannot start this set-up, for the reason in the message. */
export class CannotLaunch extends Error {}

const given = (entries: Optional[]) => entries.filter((entry) => typeof entry === 'string');

/** Notes as comments, then the command, for a POSIX shell. */
export function shellTextOf({ environment, program, flags, notes }: Launch): string {
  const start = [...given(environment), program].join(' ');
  return [...given(notes).map((note) => `# ${note}`), [start, ...given(flags)].join(' \\\n  ')].join('\n');
}
