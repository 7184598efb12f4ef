import { dollarsPerMillionTokens } from '#engine/stats/cost.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatDollars, formatFigure, formatNumber } from '#text/format.ts';

export default {
  title: 'What does a million tokens cost?',
  revision: 1,
  rubric: ['tradeoffs', 'correctness'],
  variant(dice) {
    const [gpus, price] = [dice.pick([4, 6, 8]), dice.pick([2.5, 3, 4])];
    const [meanRate, output] = [dice.pick([4, 5, 8]), dice.pick([250, 300])];
    const peakRate = meanRate * dice.pick([2.5, 3]);
    const at = (rate: number, tokens: number = output) =>
      dollarsPerMillionTokens(gpus * price, rate * tokens);
    return {
      kind: 'estimate',
      prompt: `A service keeps **${gpus} GPUs** running all day at **${formatDollars(price)} an hour** each, sized for a peak of **${peakRate} QPS**. Over the day it averages **${meanRate} QPS**, with 1,500 tokens in and **${output}** out. What does a million output tokens cost?`,
      unit: 'dollars',
      value: at(meanRate),
      tolerance: 0.05,
      mistakes: [
        {
          value: at(peakRate),
          feedback: 'That is the price during the peak. You pay for the quiet hours too.',
        },
        { value: at(meanRate) / gpus, feedback: `That pays for one GPU of the ${gpus}.` },
        {
          value: at(meanRate, output + 1500),
          feedback: 'That spreads the bill over the prompt tokens as well.',
        },
      ],
      hints: [
        'Divide an hour’s bill by an average hour’s output.',
        `An hour makes ${meanRate} × ${output} × 3,600 tokens.`,
      ],
      solution: `${formatDollars(gpus * price)} an hour for ${formatFigure((meanRate * output * 3600) / 1e6)} million tokens is **${formatDollars(at(meanRate))}**, or ${formatNumber(peakRate / meanRate, 1)} times what a benchmark at the peak would suggest.`,
    };
  },
} satisfies Exercise;
