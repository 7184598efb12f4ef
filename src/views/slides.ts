// The presenter's slides. Each opens its figure in the state that answers its question, and takes its numbers from that frame.
import { BOT } from '#content/bot.ts';
import { SLIDE_IDS, type SlideId } from '#content/workshops.ts';
import {
  formatClock,
  formatMs,
  formatMsAgainst,
  formatMsRange,
  formatNumber,
  formatPercent,
  formatRate,
  withUnit,
} from '#text/format.ts';
import { settle, type Shown } from './index.ts';

interface Script<Id extends SlideId> {
  shown: Shown<Id>;
  /** For the room, before the figure is shown. */
  ask: string;
  /** The usual wrong guess. */
  expect: string;
  answer: string;
  /** The point to make. */
  say: string;
}

const target = formatMs(BOT.targetP99Ms);

const SCRIPTS: { [Id in SlideId]: () => Promise<Script<Id>> } = {
  async grid() {
    const hourMs = ({ frame }: Shown<'grid'>) => frame.luck!.hourP99Ms;
    const against = (each: Shown<'grid'>) => formatMsAgainst(hourMs(each), BOT.targetP99Ms);
    const opening = await settle('grid');
    let [fewer, shown] = [opening, opening];
    while (hourMs(shown) > BOT.targetP99Ms)
      [fewer, shown] = [shown, await settle('grid', { slots: shown.params.slots + 1 })];
    const { rate } = opening.params;
    return {
      shown,
      ask: `A request takes ${formatMs(opening.frame.serviceMs)}, and ${rate} arrive each second. How many slots keep p99 under ${target}?`,
      expect: 'Five, from Little’s law, with no headroom.',
      answer: `${shown.params.slots} slots. A typical hour’s p99 is ${against(shown)}, and on ${fewer.params.slots} it is ${against(fewer)}.`,
      say: 'Capacity is slots ÷ service time. Five keep up and still fail, and six pass only by luck.',
    };
  },
  async morning() {
    const shown = await settle('morning');
    const { capacity, drainedHour } = shown.frame;
    return {
      shown,
      ask: `From nine to ten, ${formatRate(shown.params.spikeRate)} meets a capacity of ${formatRate(capacity)}. When is the line gone?`,
      expect: 'Just after ten.',
      answer: `Not until ${formatClock(drainedHour!)}.`,
      say: 'A backlog drains only at capacity minus load.',
    };
  },
  async knee() {
    const shown = await settle('knee');
    return {
      shown,
      ask: `How busy can ${shown.params.slots} slots be before p99 passes ${target}?`,
      expect: 'Anything under 100% is safe.',
      answer: `About ${formatPercent(shown.frame.breaksAt!)} busy.`,
      say: 'Clumps make the knee, and a large pool moves it to the right.',
    };
  },
  async roofline() {
    const [one, shown] = [await settle('roofline', { batch: 1 }), await settle('roofline', { batch: 8 })];
    const finely = (ms: number) => withUnit(formatNumber(ms, 2), 'ms');
    const [oneMs, eightMs] = [one, shown].map(({ frame }) => frame.decode.totalMs);
    return {
      shown,
      ask: 'How much longer is a decode step for eight requests than for one?',
      expect: 'Eight times as long.',
      answer: `${formatPercent(eightMs / oneMs - 1)} longer: ${finely(eightMs)} against ${finely(oneMs)}.`,
      say: 'Decode waits on memory, so a batch rides almost free. Prefill waits on arithmetic.',
    };
  },
  async reruns() {
    const shown = await settle('reruns');
    const { trueMs, interval, p99sMs } = shown.frame;
    return {
      shown,
      ask: `The true p99 is ${formatMs(trueMs!)}. What will a test of ${shown.params.requests} requests report?`,
      expect: 'Too high as often as too low.',
      answer: `Usually ${formatMsRange(interval)}, and too little in ${p99sMs.filter((ms) => ms < trueMs!).length} runs of ${p99sMs.length}.`,
      say: 'Small tests are not just noisy: they lean hopeful.',
    };
  },
  async loops() {
    const shown = await settle('loops', { inFlight: 1 });
    return {
      shown,
      ask: 'A tester allows one request in flight. What p99 does it see on an overloaded server?',
      expect: 'More requests would cure it.',
      answer: `Only the service time, ${formatMs(shown.frame.reportedP99Ms)}. Users would wait ${formatMs(shown.frame.trueP99Ms)}.`,
      say: 'The queue moves into the tester, where nothing times it.',
    };
  },
  async memory() {
    const [newer, shown] = [await settle('memory'), await settle('memory', { model: 'llama-2-13b' })];
    const inProportion = (newer.frame.fits * newer.frame.weightBytes) / shown.frame.weightBytes;
    return {
      shown,
      ask: `An 8B model leaves room for ${newer.frame.fits} requests. How many fit beside Llama-2-13B?`,
      expect: `About ${10 * Math.round(inProportion / 10)}, in proportion to size.`,
      answer: `Only ${shown.frame.fits}. Each token takes ${formatNumber(shown.frame.kvBytesPerToken / newer.frame.kvBytesPerToken, 2)} times the cache.`,
      say: 'KV heads decide it, not parameters.',
    };
  },
  async drafts() {
    const shown = await settle('drafts');
    const [quiet, peak] = [shown.frame.points[0], shown.frame.points.at(-1)!];
    return {
      shown,
      ask: `Speculation cuts latency by ${formatPercent(1 - quiet.ms / quiet.plainMs)} when quiet. What does it do at peak load?`,
      expect: 'It always helps.',
      answer: `At ${formatRate(peak.rate)}, latency is ${formatNumber(peak.ms / peak.plainMs, 2)} times the plain server’s.`,
      say: 'It spends spare arithmetic, and at the peak there is none.',
    };
  },
  async levers() {
    const shown = await settle('levers');
    const { rows } = shown.frame;
    const chunk = rows.find(
      (row) => row.name.startsWith('Chunk') && row.itlMs <= row.itlBudgetMs && row.ttftMs <= row.ttftBudgetMs,
    )!;
    return {
      shown,
      ask: `p99 ITL is ${formatMs(rows[0].itlMs)} against ${formatMs(rows[0].itlBudgetMs)}, and TTFT is fine. Which lever is cheapest?`,
      expect: 'Quantize the weights.',
      answer: `A ${chunk.name.toLowerCase()}. It gives ${formatMs(chunk.itlMs)}, and changes only a flag.`,
      say: 'Ask for the median first. A good median means a stall.',
    };
  },
  async dashboards() {
    const shown = await settle('dashboards');
    const busy = shown.frame.host.find(({ id }) => id === 'gpu')!.lines[0].values;
    return {
      shown,
      ask: 'A server goes from healthy to drowning. What does GPU utilisation do?',
      expect: 'It climbs from 60% to 100%.',
      answer: `It reads ${formatPercent(busy[10]!)} before and ${formatPercent(busy.at(-1)!)} after.`,
      say: 'It measures time with any work at all. Split queue from inference.',
    };
  },
  async shedding() {
    const shown = await settle('shedding');
    return {
      shown,
      ask: 'Twice the capacity arrives, and clients leave after 10 s. What share is served?',
      expect: 'Half.',
      answer: `Once the line has built up, ${formatPercent(shown.frame.answeredRate / shown.frame.askedRate)} get a whole answer.`,
      say: 'Admit only what can finish before its client leaves.',
    };
  },
  async storm() {
    const shown = await settle('storm');
    return {
      shown,
      ask: 'A one-minute rush has ended, and clients retry twice. When does the server recover?',
      expect: 'Backoff will fix it.',
      answer: `It does not. From two minutes after the rush, ${formatPercent(shown.frame.answeredRate / shown.frame.askedRate)} get an answer.`,
      say: 'Jitter spreads retries. Only a budget or shedding ends them.',
    };
  },
};

export interface Slide extends Omit<Script<SlideId>, 'shown'> {
  view: SlideId;
  params: object;
}

async function slideOf(view: SlideId): Promise<Slide> {
  const { shown, ...words } = await SCRIPTS[view]();
  return { view, params: shown.params, ...words };
}

let settled: Promise<Record<SlideId, Slide>> | undefined;

/** Runs every slide's figure, once. For the build. */
export const settleSlides = () =>
  (settled ??= Promise.all(SLIDE_IDS.map(slideOf)).then(
    (slides) => Object.fromEntries(slides.map((slide) => [slide.view, slide])) as Record<SlideId, Slide>,
  ));
