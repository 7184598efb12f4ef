import { simulate } from '#engine/simulate.ts';
import { symptomsOf } from '#engine/stats/symptoms.ts';
import { settle } from '#views/index.ts';
import { type CaseId, caseScenario, type Levers } from '../cases.ts';

const read = (id: CaseId, levers?: Levers) => symptomsOf(simulate(caseScenario(id, levers)));

export const figures = {
  budget: await settle('budget'),
  stall: await settle('stall'),
  levers: await settle('levers'),
  tree: {
    'The worked case': read('worked'),
    'Long answers': read('decode'),
    'A low limit': read('capped'),
    'Long chats': read('full'),
    Documents: read('long'),
  },
};

export const facts = {
  start: read('worked'),
  smallBatch: read('worked', { maxSeqs: 16 }),
  cache: read('worked', { kvCache: 'fp8' }),
  int8: read('worked', { weights: 'int8' }),
  int8AndCache: read('worked', { weights: 'int8', kvCache: 'fp8' }),
  int4: read('worked', { weights: 'int4' }),
  int4AndCache: read('worked', { weights: 'int4', kvCache: 'fp8' }),
  chunk: read('worked', { maxBatchedTokens: 256 }),
};
