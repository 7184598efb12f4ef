import { settle } from '#views/index.ts';

export const figures = {
  distribution: await settle('distribution'),
  reruns: await settle('reruns'),
  loops: await settle('loops'),
  goodput: await settle('goodput'),
};

export const facts = {
  varied: figures.distribution.frame.spread,
  equal: (await settle('distribution', { lengths: 'equal' })).frame.spread,
  twenty: (await settle('reruns', { requests: 20 })).frame,
  thousand: (await settle('reruns', { requests: 1000 })).frame,
};
