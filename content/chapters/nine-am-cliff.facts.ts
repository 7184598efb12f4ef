// Every simulated number in the chapter's prose, computed when the site is built.
import { spreadOf } from '#engine/stats/latencies.ts';
import { intervalOf, overSeeds } from '#engine/stats/seeds.ts';
import { settle } from '#views/index.ts';
import { botOnSlots } from '../bot-scenarios.ts';

const SEEDS = 40;

const p99sMs = (slots: number, rate: number, seconds: number) =>
  overSeeds(botOnSlots(slots, { rate, seconds }), SEEDS, (run) => spreadOf(run, 'e2eMs').p99);

const typicalP99Ms = (slots: number, rate: number, seconds = 3600) =>
  intervalOf(p99sMs(slots, rate, seconds)).median;

const luckOn = async (slots: number) => (await settle('grid', { slots })).frame.luck!;

export const facts = {
  quietMs: typicalP99Ms(2, 1),
  doubledMs: typicalP99Ms(2, 2),
  firstMinuteMs: typicalP99Ms(2, 6, 60),

  onSlots: { 5: await luckOn(5), 6: await luckOn(6), 7: await luckOn(7), 8: await luckOn(8) },

  kneeOnSixteen: (await settle('knee', { slots: 16 })).frame.breaksAt!,
};

export const figures = {
  queue: await settle('queue'),
  lineup: await settle('lineup'),
  morning: await settle('morning'),
  knee: await settle('knee'),
  grid: await settle('grid'),
  replay: await settle('replay'),
};
