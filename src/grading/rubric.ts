export const RUBRIC = {
  correctness: 'Technical correctness',
  tradeoffs: 'Trade-off awareness',
  rigour: 'Evaluation rigour',
  communication: 'Communication',
};

export type Dimension = keyof typeof RUBRIC;
