/** The support bot that runs through the course. */
export const BOT = {
  paramsB: 8,
  promptTokens: 1500,
  outputTokens: 200,
  slots: 2,
  quietRate: 1,
  spikeRate: 6,
  targetP99Ms: 2000,
};
