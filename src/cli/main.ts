import { InputError, quote } from '#text/input-error.ts';

const USAGE = `Latency Lab: why LLM servers get slow, and how to defend a p99.

  latency-lab [--port N] [--host H]     serve the course (default http://127.0.0.1:4321)
  latency-lab simulate FILE [--json]    run a scenario, or an array of them; - is standard input
  latency-lab plan FILE [--json]        find the cheapest set-ups that meet a scenario's targets
      [--gpus A,B --weights A,B --caches A,B --most-gpus N]   choose what it may use
  latency-lab inspect FILE... [--json]  say what a trace, benchmark result, scrape or model config holds
      [--time C --prompt C --output C --time-unit s|ms|us|ns]   name a trace's columns yourself
  latency-lab grade FILE...             turn hand-in files into a gradebook CSV
  latency-lab --help | --version
`;

async function run(args: string[]): Promise<void> {
  const [command = '', ...rest] = args;
  if (args.includes('--help') || args.includes('-h')) process.stdout.write(USAGE);
  else if (command === '--version') console.log(import.meta.env.PACKAGE_VERSION);
  else if (command === 'simulate') await (await import('./simulate.ts')).simulateCommand(rest);
  else if (command === 'plan') await (await import('./plan.ts')).planCommand(rest);
  else if (command === 'inspect') await (await import('./inspect.ts')).inspectCommand(rest);
  else if (command === 'grade') await (await import('./grade.ts')).gradeCommand(rest);
  else if (command === '' || command.startsWith('-')) await (await import('./serve.ts')).serveCommand(args);
  else throw new InputError(`${quote(command)} is not a command: see latency-lab --help`);
}

const isArgumentError = (error: unknown): error is Error =>
  error instanceof Error && 'code' in error && String(error.code).startsWith('ERR_PARSE_ARGS');

// A reader that stops early, such as `head`, is not a failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

run(process.argv.slice(2)).catch((error: unknown) => {
  if (!(error instanceof InputError || isArgumentError(error))) throw error;
  const remedy = error instanceof InputError ? '' : ': see latency-lab --help';
  console.error(`latency-lab: ${error.message.replace(/\p{Cc}+/gu, ' ')}${remedy}`);
  process.exitCode = 2;
});
