import { settle } from '#views/index.ts';

export const figures = {
  shedding: await settle('shedding'),
  storm: await settle('storm'),
  autoscalers: await settle('autoscalers'),
};

const [utilisation, waiting, inFlight] = figures.autoscalers.frame.results;

export const facts = {
  unboundedPercent: (100 * figures.shedding.frame.answeredRate) / figures.shedding.frame.askedRate,
  shedRate: (await settle('shedding', { limit: 80 })).frame.answeredRate,
  utilisation,
  waiting,
  inFlight,
};
