// Lengths from public traces, at the percentiles below. Sources: docs/simulator.md.
const PERCENTILES = [0, 1, 5, 10, 25, 50, 75, 90, 95, 99, 99.9, 100];

/** The least length is not published, so the table's p1 stands for it. */
const table = (...fromP1: number[]) => ({
  kind: 'percentiles' as const,
  points: PERCENTILES.map((percentile, i): [number, number] => [percentile, fromP1[Math.max(0, i - 1)]]),
});

export const PRESETS = {
  retrieval: { promptTokens: 1500, outputTokens: 200 },
  chat: {
    promptTokens: table(29, 181, 207, 396, 1020, 1189, 2735, 4083, 4142, 6179, 14050),
    outputTokens: table(16, 41, 54, 85, 129, 395, 424, 451, 601, 954, 1000),
  },
  code: {
    promptTokens: table(17, 75, 147, 578, 1469, 2745, 5188, 7303, 7436, 7437, 7437),
    outputTokens: table(6, 6, 7, 9, 13, 24, 55, 90, 252, 825, 1899),
  },
  'long-context': {
    promptTokens: table(894, 901, 964, 2307, 6909, 15367, 27367, 39551, 85400, 121301, 126195),
    outputTokens: table(3, 10, 24, 157, 350, 472, 597, 698, 1119, 2000, 2000),
  },
  summaries: {
    promptTokens: table(73, 749, 1242, 1986, 2730, 3370, 3702, 3813, 3933, 4012, 4054),
    outputTokens: table(36, 60, 78, 115, 167, 242, 372, 736, 3271, 3845, 4056),
  },
};

export type PresetId = keyof typeof PRESETS;
