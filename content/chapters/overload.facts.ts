import { settle } from '#views/index.ts';
import { botCapacity } from '../bot-capacity.ts';

export const figures = {
  shedding: await settle('shedding'),
  storm: await settle('storm'),
  autoscalers: await settle('autoscalers'),
};

const [utilisation, waiting, inFlight] = figures.autoscalers.frame.results;

export const facts = {
  capacity: Math.round(botCapacity({ maxSeqs: 64 })),
  fullCapacity: Math.round(botCapacity()),
  unboundedPercent: (100 * figures.shedding.frame.answeredRate) / figures.shedding.frame.askedRate,
  shedRate: (await settle('shedding', { limit: 80 })).frame.answeredRate,
  utilisation,
  waiting,
  inFlight,
};
