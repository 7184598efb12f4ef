import { readMs } from '#engine/napkin/floors.ts';
import { memoryOf } from '#engine/server/deployment.ts';
import type { StepServer } from '#engine/server/schema.ts';
import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import { overSeeds } from '#engine/stats/seeds.ts';
import { symptomsOf } from '#engine/stats/symptoms.ts';
import { settle } from '#views/index.ts';
import { type CaseId, caseScenario, type Levers } from '../cases.ts';

const read = (id: CaseId, levers?: Levers) => symptomsOf(simulate(caseScenario(id, levers)));

const scenario = caseScenario('worked');
const memory = memoryOf(scenario.server as StepServer);
const longRequestBytes = 1500 * memory.kvBytesPerToken;

const RERUNS = 40;
/** How many tests meet both budgets with int8 weights and an fp8 cache. */
const passesOf = (test: Parameters<typeof caseScenario>[2]) =>
  overSeeds(caseScenario('worked', { weights: 'int8', kvCache: 'fp8' }, test), RERUNS, symptomsOf).filter(
    ({ ttftMs, ttftBudgetMs, itlMs, itlBudgetMs }) => ttftMs <= ttftBudgetMs && itlMs <= itlBudgetMs,
  ).length;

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
  poolBytes: memory.poolBytes,
  longRequestBytes,
  longRequestsFit: Math.floor(memory.poolBytes / longRequestBytes),
  cardBytes: memory.totalBytes,
  readCardMs: readMs(memory.totalBytes, memory.gpu),
  meanSeconds: Math.round(spreadOf(simulate(scenario), 'e2eMs').mean / 1000),
  passes: { of: RERUNS, small: passesOf({ requests: 20, isEqual: true }), large: passesOf({}) },
  start: read('worked'),
  smallBatch: read('worked', { maxSeqs: 16 }),
  cache: read('worked', { kvCache: 'fp8' }),
  int8: read('worked', { weights: 'int8' }),
  int8AndCache: read('worked', { weights: 'int8', kvCache: 'fp8' }),
  int4: read('worked', { weights: 'int4' }),
  int4AndCache: read('worked', { weights: 'int4', kvCache: 'fp8' }),
  chunk: read('worked', { maxBatchedTokens: 256 }),
};
