import { BOT } from '../bot.ts';
import { serviceRuleMs } from '#engine/napkin/rules.ts';
import { settle } from '#views/index.ts';

export const figures = {
  waterfall: await settle('waterfall'),
  roofline: await settle('roofline'),
  levels: await settle('levels'),
};

export const facts = {
  halfPromptMs: serviceRuleMs(BOT.paramsB, BOT.promptTokens / 2, BOT.outputTokens),
  alone: figures.roofline.frame,
  eight: (await settle('roofline', { batch: 8 })).frame,
  sixtyFour: (await settle('roofline', { batch: 64 })).frame,
};
