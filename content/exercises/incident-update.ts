import { capacityPerSecond } from '#engine/napkin/queueing.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatFigure } from '#text/format.ts';
import { botServiceMs } from '../bot-scenarios.ts';

export default {
  title: 'Write the incident update',
  revision: 1,
  rubric: ['communication', 'correctness'],
  variant(dice) {
    const key = dice.pick(['traffic', 'answers', 'slots']);
    const slots = dice.pick([8, 12, 16]);
    const before = { slots, rate: slots * 0.75, tokens: 200 };
    const now = {
      slots: key === 'slots' ? slots / 2 : slots,
      rate: key === 'traffic' ? before.rate * 2 : before.rate,
      tokens: key === 'answers' ? 400 : 200,
    };
    const capacityOf = (state: typeof now) =>
      formatFigure(capacityPerSecond(state.slots, botServiceMs(state.tokens)));

    const option = (id: string, text: string, ifRight: string, ifWrong: string) => ({
      id,
      text,
      feedback: id === key ? ifRight : ifWrong,
    });
    return {
      kind: 'choose',
      prompt: `You are paged: p99 is 40 s and climbing. Yesterday the server had **${slots} slots**; now it is flat out. Which update do you post?`,
      table: [
        ['', 'Yesterday', 'Now'],
        ['Requests arriving', `${before.rate}/s`, `${now.rate}/s`],
        ['Requests finishing', `${before.rate}/s`, `${capacityOf(now)}/s`],
        ['Service time', `${botServiceMs()} ms`, `${botServiceMs(now.tokens)} ms`],
        ['Time to write a token', '4 ms', '4 ms'],
      ],
      key,
      options: [
        option(
          'traffic',
          '“More requests are arriving than before, and more than we can finish. We are adding slots and turning the excess away until they are up.”',
          `Load went from ${before.rate} to ${now.rate} a second against an unchanged capacity of ${capacityOf(now)}. The update names the cause and the action.`,
          `Load is ${now.rate} a second, as it was yesterday. Look at the other side of the ratio.`,
        ),
        option(
          'answers',
          '“Answers have grown longer, so each request holds its slot longer and capacity has fallen below the load. We are capping answer length.”',
          `Service time doubled at the same 4 ms a token, so answers doubled. Capacity fell from ${capacityOf(before)} to ${capacityOf(now)} a second.`,
          'A request holds its slot exactly as long as it did yesterday, so answers have not grown.',
        ),
        option(
          'slots',
          '“We have lost some of our slots, so capacity has fallen below a normal load. We are bringing them back and turning the excess away.”',
          `By Little’s law, ${capacityOf(now)} finishes a second × 0.812 s is ${now.slots} busy slots. Flat out, that is all there are: half have gone.`,
          `Finishes a second × service time is the number of busy slots, and that comes to ${slots}. They are all there.`,
        ),
        option(
          'model',
          '“The model has become slower at writing, and requests are taking 40 s to generate. We are rolling back to the previous model build.”',
          '',
          'A token takes 4 ms, as it did yesterday. Nearly all of those 40 s are spent in line, before the model sees the request.',
        ),
      ],
      hints: [
        'Utilisation is load × service time ÷ slots. One of those three has moved.',
        'Load and service time are given. For slots, use Little’s law: finishes a second × service time.',
      ],
      solution: `Load: ${before.rate} then, ${now.rate} now. Service time: ${botServiceMs()} ms then, ${botServiceMs(now.tokens)} ms now. Slots: ${slots} then, and ${capacityOf(now)} × ${botServiceMs(now.tokens) / 1000} = ${now.slots} now. So the cause is **${{ traffic: 'more traffic', answers: 'longer answers', slots: 'lost slots' }[key]}**. Time per token never moved, so the model is not slower.`,
    };
  },
} satisfies Exercise;
