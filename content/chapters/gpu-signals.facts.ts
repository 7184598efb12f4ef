import { settle } from '#views/index.ts';

export const figures = {
  headroom: await settle('headroom'),
  utilisations: await settle('utilisations'),
  throttle: await settle('throttle'),
};
