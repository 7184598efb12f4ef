import { settle } from '#views/index.ts';

export const LOAD = 15;

export const figures = {
  bytes: await settle('bytes'),
  prefix: await settle('prefix'),
  drafts: await settle('drafts'),
  frontier: await settle('frontier'),
};

const mostRate = async (levers: Partial<typeof figures.frontier.params>) =>
  (await settle('frontier', levers)).frame.mostRate;
const busiest = figures.drafts.frame.points.at(-1)!;

export const facts = {
  plain: figures.frontier.frame.mostRate,
  fp8: await mostRate({ weights: 'fp8' }),
  int4: await mostRate({ weights: 'int4' }),
  split: await mostRate({ gpuCount: '2' }),
  draftsWhenBusy: busiest.ms / busiest.plainMs,
};
