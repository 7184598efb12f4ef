import { BOT } from '#content/bot.ts';
import { botOnSlots, botServiceMs } from '#content/bot-scenarios.ts';
import { capacityPerSecond } from '#engine/napkin/queueing.ts';
import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import { intervalOf, overSeeds } from '#engine/stats/seeds.ts';

const AXES = { outputTokens: [120, 200, 400], slots: [1, 2, 4, 8], rate: [1, 3, 6] };
const MINUTES = 40;
const HOURS = 15;

export const opening = { slots: BOT.slots, rate: BOT.spikeRate, outputTokens: BOT.outputTokens, seed: 1 };

const scenarioOf = ({ slots, rate, outputTokens, seed }: typeof opening, seconds = 60) =>
  botOnSlots(slots, { rate, seconds, outputTokens }, seed);

const totalsOf = (params: typeof opening, seconds?: number) =>
  spreadOf(simulate(scenarioOf(params, seconds)), 'e2eMs');

/** Every cell for one minute's traffic; then the chosen setting over many minutes and hours. */
export function* frames(params: typeof opening) {
  const serviceMs = botServiceMs(params.outputTokens);
  const first = {
    scenario: scenarioOf(params),
    axes: { ...AXES, serviceMs: AXES.outputTokens.map(botServiceMs) },
    /** By answer length, then slots, then rate. */
    cellsP99Ms: AXES.outputTokens.map((outputTokens) =>
      AXES.slots.map((slots) =>
        AXES.rate.map((rate) => totalsOf({ ...params, slots, rate, outputTokens }).p99),
      ),
    ),
    minutes: MINUTES,
    serviceMs,
    capacity: capacityPerSecond(params.slots, serviceMs),
    minute: totalsOf(params),
  };
  const rough = { ...first, luck: null };
  yield rough;

  const hoursP99Ms = [];
  for (let seed = 1; seed <= HOURS; seed++) {
    hoursP99Ms.push(totalsOf({ ...params, seed }, 3600).p99);
    yield rough;
  }

  const minutes = overSeeds(scenarioOf({ ...params, seed: 1 }), MINUTES, (run) => spreadOf(run, 'e2eMs'));
  const across = (p: 'p50' | 'p95' | 'p99') => intervalOf(minutes.map((minute) => minute[p]));
  yield {
    ...first,
    luck: {
      minutesMet: minutes.map(({ p99 }) => p99 <= BOT.targetP99Ms),

      intervals: { p50: across('p50'), p95: across('p95'), p99: across('p99') },
      hourP99Ms: intervalOf(hoursP99Ms).median,
    },
  };
}
