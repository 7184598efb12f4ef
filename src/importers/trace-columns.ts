// Headers are compared in lower case, with everything but letters and digits removed.

const TIME =
  /^(timestamp|time|ts|datetime|date|arriv(al|ed)(at|time)?|start(ed)?(at|time)?|created(at)?|requesttime|sent(at)?)(utc)?(?<unit>s|secs?|seconds|ms|millis|milliseconds|us|ns)?$/;
const PROMPT = /^(num|n|usage)?(prompt|input|context|request|prefill)(tokens?|toks|length|len|tokencount)?$/;
const OUTPUT =
  /^(num|n|usage)?(output|generated|generation|completion|response|decode|answer)(tokens?|toks|length|len|tokencount)?$/;

const MS_PER_UNIT: [RegExp, number][] = [
  [/^s/, 1000],
  [/^m/, 1],
  [/^u/, 1e-3],
  [/^n/, 1e-6],
];

export interface TraceColumns {
  time: number;
  prompt: number;
  output: number;
  /** A column that holds the day, where the time column holds only the time of day; else -1. */
  date: number;
  /** What a plain number in the time column counts, if the header says. */
  msPerUnit: number | undefined;
}

/** The reader's own choice of columns, by name. With no `time`, the file is only lengths. */
export interface ColumnChoice {
  time?: string;
  prompt: string;
  output: string;
  timeUnit?: 's' | 'ms';
}

export function chosenColumns(
  header: string[],
  { time, prompt, output, timeUnit }: ColumnChoice,
): TraceColumns {
  const place = (name?: string) =>
    name ? header.findIndex((cell) => cell.trim().toLowerCase() === name.trim().toLowerCase()) : -1;
  return {
    time: place(time),
    prompt: place(prompt),
    output: place(output),
    date: -1,
    msPerUnit: timeUnit && { s: 1000, ms: 1 }[timeUnit],
  };
}

/** Each column's position, or -1 where the row does not name it. */
export function findColumns(header: string[]): TraceColumns {
  const names = header.map((cell) => cell.toLowerCase().replace(/[^a-z0-9]/g, ''));
  // "prompt" may hold the text itself, so "prompt_tokens" beside it wins.
  const find = (pattern: RegExp, preferred: RegExp) => {
    const best = names.findIndex((name) => pattern.test(name) && preferred.test(name));
    return best >= 0 ? best : names.findIndex((name) => pattern.test(name));
  };
  const time = find(TIME, /^(?!date$|time.)|^timestamp/);
  const unit = TIME.exec(names[time] ?? '')?.groups?.unit ?? '';
  // Vidur and BurstGPT count in seconds without saying so.
  const knownSeconds = names[time] === 'arrivedat' || names.includes('logtype');
  // Mooncake counts in milliseconds.
  const knownMs = names.includes('hashids');
  return {
    time,
    prompt: find(PROMPT, /tok|len/),
    output: find(OUTPUT, /tok|len/),
    date: names[time] === 'time' ? names.indexOf('date') : -1,
    msPerUnit:
      MS_PER_UNIT.find(([pattern]) => pattern.test(unit))?.[1] ??
      (knownSeconds ? 1000 : knownMs ? 1 : undefined),
  };
}
