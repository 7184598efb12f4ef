import { decodeRuleMs, serviceRuleMs } from '#engine/napkin/rules.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatMs } from '#text/format.ts';

export default {
  title: 'Answer the product manager',
  revision: 1,
  rubric: ['communication'],
  variant(dice) {
    const paramsB = dice.pick([3, 7, 13]);
    const output = dice.pick([200, 300, 400]);
    const total = formatMs(serviceRuleMs(paramsB, 2000, output));
    const assuming = `“With 2,000 tokens in, ${output} out and no queue`;
    const slower = formatMs(serviceRuleMs(paramsB, 2000, output) * 2);
    return {
      kind: 'choose',
      prompt: `A product manager asks: “If we use the **${paramsB}B** model, how long will people wait?” Nothing has been built yet. Which answer serves them best?`,
      key: 'honest',
      options: [
        {
          id: 'honest',
          text: `${assuming}, ${total} by an optimistic rule, so plan on about ${slower} until we measure. Longer answers take longer.”`,
          feedback:
            'It gives the assumptions, a number, the direction of its error, and what would change it.',
        },
        {
          id: 'promise',
          text: `${assuming}, ${total}. That comes straight from the size of the model, so it is safe to put in the customer contract.”`,
          feedback:
            'The sum is right, but it is an optimistic rule for an idle server. A contract needs a measured percentile under load.',
        },
        {
          id: 'prompt',
          text: `${assuming}, about ${total}, to be measured. Most of the tokens are in the prompt, so trimming that is how we would speed it up.”`,
          feedback: `Decode is ${formatMs(decodeRuleMs(paramsB, output))} of that. This sends the team after the wrong phase.`,
        },
        {
          id: 'refuse',
          text: '“That depends on the hardware, the lengths and the load, so any number now would mislead. Ask me again when we have built it and measured.”',
          feedback:
            'All true, and no help to someone who must decide today. State your assumptions and give the estimate.',
        },
      ],
      hints: [
        'A good estimate says what it assumes and how far to trust it.',
        'Check each answer’s last sentence against what you know of the two phases.',
      ],
      solution: `The best answer **states its assumptions, gives ${total} as a hopeful figure, and leaves room above it**. It also names the thing that moves the number most: the length of the answer.`,
    };
  },
} satisfies Exercise;
