// Which column of a log is which. Headers are compared in lower case, with only their letters and digits.
import { least } from 'd3-array';

export const TIME_UNITS = {
  s: { name: 'seconds', ms: 1000 },
  ms: { name: 'milliseconds', ms: 1 },
  us: { name: 'microseconds', ms: 1e-3 },
  ns: { name: 'nanoseconds', ms: 1e-6 },
};
export type TimeUnit = keyof typeof TIME_UNITS;

/** The reader's own choice of columns, by name. One left out is searched for, and an empty `time` means none. */
export interface ColumnChoice {
  time?: string;
  prompt?: string;
  output?: string;
  timeUnit?: TimeUnit;
}

export const ROLES = { time: 'arrival time', prompt: 'prompt length', output: 'answer length' };
export type Role = keyof typeof ROLES;

const UNIT = '(?<s>s|secs?|seconds)|(?<ms>ms|msec|millis|milliseconds)|(?<us>us|micros)|(?<ns>ns|nanos?)';
const timeNamed = (stem: string) => new RegExp(`^(${stem})(utc)?(unix|epoch)?(${UNIT})?$`);
const lengthsNamed = (plain: string, other: string, counted: string) =>
  [
    `(${plain})(tokens?|toks|tokencount)`,
    `(${other}|${counted})(tokens?|toks|tokencount)`,
    `tokens(${plain})`,
    `(${plain})(sequence|seq)?(length|len)`,
    `(${other})(length|len)`,
    `${plain}|${other}`,
  ].map((name) => new RegExp(`^(num|n|usage)?(${name})$`));

/** The surest names come first. A length may be in characters, and "context length" is the model's limit. */
const NAMES: Record<Role, RegExp[]> = {
  time: [
    'arriv(al|ed)(at|time|timestamp)?',
    '(request)?(start(ed)?|sent|received)(at|time|timestamp)?',
    'timestamp|ts|datetime',
    'created(at)?',
    'time',
    'requesttime',
    'date',
  ].map(timeNamed),
  prompt: lengthsNamed('prompt|input', 'prefill|request', 'context|in'),
  output: lengthsNamed('output|completion|generated|generation|answer', 'decode|response', 'out'),
};
const MAY_BE_A_DURATION = timeNamed('time|requesttime');

/** What was read from the cache, and written to it. */
const PROMPT_PARTS = ['read', 'creation|write'].map(
  (use) => new RegExp(`^cache(${use})(input)?(tokens|tokencount)$`),
);

/** Columns that change what a replay would show. */
const EXTRAS = {
  blocks: /^hashids$/,
  session: /^(session|conversation|thread)(id)?$/,
  cached: /^(num)?(cached|reused|cacheread|cachehit|promptcachehit)(prompt|input)?(tokens|tokencount)$/,
  tenant: /^(tenant|customer|team)(id|name)?$/,
  priority: /^priority$/,
  total: /^total(tokens|tokencount)$/,
  /** Only in a table of totals. */
  requestCount: /^(num|n|total)?(model|api)?(requests|calls|invocations)$|^(request|call|invocation)s?count$/,
  model: /^model(id|name)?$/,
};

/** Each column's position, or -1 where there is none. */
export interface TraceColumns extends Record<Role | keyof typeof EXTRAS, number> {
  /** Holds the day, where the time column holds only the time of day. */
  date: number;
  /** Counts that the prompt column may leave out. In a trace that has been read, those that were added to it. */
  promptParts: number[];
  /** Columns with as good a name as the one taken. They must agree with it. */
  rivals: [role: Role, column: number][];
  /** What a plain number in the time column counts, if the header or the reader says. */
  timeUnit: TimeUnit | undefined;
  mayBeDuration: boolean;
}

const plain = (name: string) => name.toLowerCase().replace(/[^a-z0-9]/g, '');

/** A nested field, such as "usage.prompt_tokens", is also known by its last part. */
const spellingsOf = (cell: string) => [plain(cell), plain(cell.slice(cell.lastIndexOf('.') + 1))];

export const hasColumns = (header: string[], ...names: string[]): boolean =>
  names.every((name) => header.some((cell) => plain(cell) === name));

export const countsTokens = (name: string): boolean => /tok/i.test(name);

export function columnsIn(header: string[], choice?: ColumnChoice): TraceColumns {
  const spellings = header.map((cell) => spellingsOf(cell.slice(0, 200)));
  const named = (pattern: RegExp) =>
    spellings.flatMap((names, column) => (names.some((name) => pattern.test(name)) ? [column] : []));
  const first = (pattern: RegExp) => named(pattern)[0] ?? -1;
  const depth = (column: number) => header[column].split('.').length;
  function best(role: Role): number[] {
    const wanted = choice?.[role]?.trim().toLowerCase();
    if (wanted !== undefined)
      return [wanted ? header.findIndex((cell) => cell.trim().toLowerCase() === wanted) : -1];
    const found = NAMES[role].map(named).find((columns) => columns.length > 0) ?? [-1];
    return found.sort((a, b) => depth(a) - depth(b));
  }
  const [[time], [prompt, ...otherPrompts], [output, ...otherOutputs]] = [
    best('time'),
    best('prompt'),
    best('output'),
  ];
  // A log may give one count in several places, as Bedrock's does in its summary and again in the response.
  const nearestToPrompt = (pattern: RegExp) =>
    least(named(pattern), (column) => Math.abs(depth(column) - depth(prompt))) ?? [];
  const timeName = spellings[time]?.[1] ?? '';
  const units = NAMES.time.map((pattern) => pattern.exec(timeName)?.groups).find(Boolean) ?? {};
  const extras = Object.entries(EXTRAS).map(([name, pattern]) => [name, first(pattern)]);
  return {
    ...(Object.fromEntries(extras) as Record<keyof typeof EXTRAS, number>),
    time,
    prompt,
    output,
    date: timeName === 'time' ? first(/^date$/) : -1,
    promptParts: PROMPT_PARTS.flatMap(nearestToPrompt),
    rivals: [
      ...otherPrompts.map((column): [Role, number] => ['prompt', column]),
      ...otherOutputs.map((column): [Role, number] => ['output', column]),
    ],
    timeUnit: choice?.timeUnit ?? (Object.keys(TIME_UNITS) as TimeUnit[]).find((unit) => units[unit]),
    mayBeDuration: !choice?.time && MAY_BE_A_DURATION.test(timeName),
  };
}

export const missingFrom = (columns: TraceColumns): Role[] =>
  (Object.keys(ROLES) as Role[]).filter((role) => columns[role] < 0);

const EXAMPLES = {
  time: '"timestamp" or "arrival_ms"',
  prompt: '"prompt_tokens"',
  output: '"output_tokens"',
};

export const noColumnFor = (missing: Role[]): string =>
  `Found no column for ${missing.map((role) => `${ROLES[role]} (such as ${EXAMPLES[role]})`).join(' or ')}.`;
