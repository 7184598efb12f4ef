import { OUTCOME } from '../fleet/outcome.ts';
import { modelNamed } from '../server/deployment.ts';
import type { StepServer } from '../server/schema.ts';
import { histogramOf, HISTOGRAMS, type HistogramSignal } from './histograms.ts';
import { nameOf, type ServerId, type Signal, SIGNALS } from './names.ts';
import type { Recording } from './recording.ts';
import { GAUGES, scalarOf, type ScalarSignal } from './scalars.ts';

/** One family of a server's `/metrics` at one scrape, line by line. Empty if the server has no such series. */
export function familyLines(
  recording: Recording,
  server: ServerId,
  signal: Signal,
  scrape: number,
): string[] {
  const name = nameOf(server, signal);
  if (!name) return [];
  const model_name = modelNamed((recording.run.scenario.server as StepServer).model).name;
  const always = {
    vllm: { engine: '0', model_name },
    sglang: { engine_type: 'unified', model_name },
    tgi: {},
  }[server];
  const line = (suffix: string, value: number, more = {}) => {
    // A name is one line, so JSON's escapes are the format's own.
    const labels = Object.entries({ ...always, ...more }).map(
      ([key, text]) => `${key}=${JSON.stringify(text)}`,
    );
    return `${name}${suffix}${labels.length > 0 ? `{${labels}}` : ''} ${Number(value.toPrecision(12))}`;
  };

  if (HISTOGRAMS.includes(signal as HistogramSignal)) {
    const { edges, counts, sums } = histogramOf(recording, server, signal as HistogramSignal);
    // Python's client writes 1 as 1.0.
    const spelt = edges.map((edge) =>
      server !== 'tgi' && Number.isInteger(edge) ? edge.toFixed(1) : `${edge}`,
    );
    return [
      `# TYPE ${name} histogram`,
      ...counts.map((series, bucket) => line('_bucket', series[scrape], { le: spelt[bucket] ?? '+Inf' })),
      line('_sum', sums[scrape]),
      line('_count', counts.at(-1)![scrape]),
    ];
  }
  const value = scalarOf(recording, signal as ScalarSignal)[scrape];
  const type = `# TYPE ${name} ${GAUGES.includes(signal) ? 'gauge' : 'counter'}`;
  if (signal === 'refused')
    return [
      type,
      line('', value, { err: 'overloaded' }),
      line('', recording.scrapes[scrape].attemptCounts[OUTCOME.invalid], { err: 'validation' }),
    ];
  return [
    type,
    line('', value, signal === 'finished' && server === 'vllm' ? { finished_reason: 'stop' } : {}),
  ];
}

/** A fleet is shown as one server, with its series summed. */
export const metricsText = (
  recording: Recording,
  server: ServerId,
  scrape = recording.scrapes.length - 1,
): string => `${SIGNALS.flatMap((signal) => familyLines(recording, server, signal, scrape)).join('\n')}\n`;
