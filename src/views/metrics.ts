import { botOnGpu, lognormal } from '#content/bot-scenarios.ts';
import { simulate } from '#engine/simulate.ts';
import { familyLines, metricsText } from '#engine/telemetry/exposition.ts';
import { nameOf, type ServerId, type Signal } from '#engine/telemetry/names.ts';
import { record } from '#engine/telemetry/recording.ts';

const SECONDS = 60;

const MEANINGS: Partial<Record<Signal, string>> = {
  waiting: 'A gauge: requests in the queue at this instant.',
  running: 'A gauge: the size of the batch at this instant.',
  kv: 'A gauge: the share of the KV pool in use, from 0 to 1 whatever its name says.',
  received: 'A counter of requests received. A chat call raises it twice.',
  finished: 'A counter: it only rises, so chart its rate.',
  preemptions: 'A counter of requests put back for lack of cache.',
  queue:
    'A histogram of waits. Each bucket counts those at or under its edge, in seconds, and sum ÷ count is the exact mean.',
  inference:
    'From joining the batch to the last token. It is wall-clock time, with other people’s prefills in it.',
  validation: 'Tokenising and checking, before the queue.',
  e2e: 'The whole stay on the server. It leaves out the network, retries and failures.',
  ttft: 'From arrival to the first token, queue included.',
  itl: 'Every single gap, so its count is in tokens.',
  tpot: 'One mean for each request.',
  answerLength: 'Tokens in each answer.',
};

export const opening = { server: 'vllm' as ServerId, rate: 18 };

/** Of a histogram, its sum and count, and for the queue also two buckets and the last. */
function abridged(lines: string[], signal: Signal): string[] {
  const samples = lines
    .slice(1)
    .map((line) => line.replace(/engine\w*=".*?",model_name=".*?"/, '…').replace(/(\.\d{3})\d+/g, '$1'));
  const buckets = samples.filter((line) => line.includes('_bucket'));
  const rising = buckets.filter((line, i) => line.split(' ').at(-1) !== buckets[i - 1]?.split(' ').at(-1));
  return [
    ...(signal === 'queue' ? [...rising.slice(0, -1).slice(-2), buckets.at(-1)!] : []),
    ...samples.slice(buckets.length),
  ];
}

export function* frames({ server, rate }: typeof opening) {
  const scenario = botOnGpu(
    { rate, seconds: SECONDS, outputTokens: lognormal(180, 0.4) },
    server === 'tgi' ? { kind: 'tgi' } : {},
  );
  const recording = record((observers) => simulate(scenario, observers), SECONDS, SECONDS);
  const signals = Object.keys(MEANINGS) as Signal[];
  yield {
    scenario,
    text: metricsText(recording, server),
    families: signals
      .filter((signal) => nameOf(server, signal))
      .map((signal) => ({
        lines: abridged(familyLines(recording, server, signal, 1), signal),
        meaning: MEANINGS[signal]!,
      })),
    lacks: Object.entries({
      ttft: 'TTFT',
      itl: 'single gaps',
      inference: 'inference time',
      kv: 'the share of cache in use',
    })
      .filter(([signal]) => !nameOf(server, signal as Signal))
      .map(([, name]) => name),
  };
}
