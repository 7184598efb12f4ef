import { settle } from '#views/index.ts';

export const figures = {
  dashboards: await settle('dashboards'),
  metrics: await settle('metrics'),
  buckets: await settle('buckets'),
};

export const facts = {
  healthyBusyPercent:
    100 * figures.dashboards.frame.host.find(({ id }) => id === 'gpu')!.lines[0].values[10]!,
};
