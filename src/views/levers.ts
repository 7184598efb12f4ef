import { type CaseId, caseScenario, type Levers } from '#content/cases.ts';
import { simulate } from '#engine/simulate.ts';
import { symptomsOf } from '#engine/stats/symptoms.ts';

const LEVERS: Record<string, Levers> = {
  'As it is': {},
  'Batch of 16': { maxSeqs: 16 },
  'fp8 cache': { kvCache: 'fp8' },
  'int8 weights': { weights: 'int8' },
  'int4 weights': { weights: 'int4' },
  'Chunk of 256': { maxBatchedTokens: 256 },
  'Chunk of 128': { maxBatchedTokens: 128 },
};

export const opening = { case: 'worked' as CaseId };

/** Each lever alone, on the same requests. */
export function* frames({ case: id }: typeof opening) {
  yield {
    scenario: caseScenario(id),
    rows: Object.entries(LEVERS).map(([name, levers]) => ({
      name,
      ...symptomsOf(simulate(caseScenario(id, levers))),
    })),
  };
}
