import { expect, test } from 'vitest';
import { parseScenario } from '#engine/scenario.ts';
import { simulate } from '#engine/simulate.ts';
import { summarize } from '#engine/stats/summary.ts';
import { summaryTable } from '../../src/cli/summary-table.ts';

test('the table gives the cache’s size, and says why requests were invalid', () => {
  const scenario = parseScenario({
    traffic: {
      kind: 'trace',
      requests: [
        [0, 1000, 10],
        [0, 67_136, 10],
      ],
    },
    server: { kind: 'vllm', model: 'llama-2-13b', gpu: 'h100', kvTokens: 16_000 },
  });
  expect(summaryTable(summarize(simulate(scenario)), scenario)).toMatch(
    /1 invalid.*cache holds 16,000 tokens.*more than 4,096 tokens/s,
  );
});
