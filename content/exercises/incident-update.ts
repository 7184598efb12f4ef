import { capacityPerSecond } from '#engine/napkin/queueing.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatFigure } from '#text/format.ts';
import { botServiceMs } from '../bot-scenarios.ts';
import { BOT } from '../bot.ts';

export default {
  title: 'Write the incident update',
  revision: 2,
  rubric: ['communication', 'correctness'],
  variant(dice) {
    const key = dice.pick(['traffic', 'answers', 'slots', 'model']);
    const slots = dice.pick([8, 12, 16, 20, 24, 32, 40]);
    const factor = (cause: typeof key) => (key === cause ? 2 : 1);
    const before = { slots, rate: slots * dice.pick([0.75, 1]), serviceMs: botServiceMs() };
    const now = {
      slots: slots / factor('slots'),
      rate: before.rate * factor('traffic'),
      // Twice the time for each token costs the same as twice the tokens.
      serviceMs: botServiceMs(BOT.outputTokens * factor('answers') * factor('model')),
    };
    const tokenMs = 4 * factor('model');
    const capacityOf = (state: typeof now) => formatFigure(capacityPerSecond(state.slots, state.serviceMs));
    const fall = `Capacity fell from ${capacityOf(before)} to ${capacityOf(now)} a second.`;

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
        ['Service time', `${before.serviceMs} ms`, `${now.serviceMs} ms`],
        ['Time to write a token', '4 ms', `${tokenMs} ms`],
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
          `Service time doubled at the same 4 ms a token, so answers doubled. ${fall}`,
          'Service time ÷ the time for a token is what it was yesterday, so answers have not grown.',
        ),
        option(
          'slots',
          '“We have lost some of our slots, so capacity has fallen below a normal load. We are bringing them back and turning the excess away.”',
          `By Little’s law, ${capacityOf(now)} finishes a second × 0.812 s is ${now.slots} busy slots. Flat out, that is all there are: half have gone.`,
          `Finishes a second × service time is the number of busy slots, and that comes to ${slots}. They are all there.`,
        ),
        option(
          'model',
          '“The model has become slower at writing each token, so capacity has fallen below the load. We are rolling back to the previous build.”',
          `A token takes twice as long, and so does a request. ${fall}`,
          'A token takes 4 ms, as it did yesterday. Nearly all of those 40 s are spent in line, before the model sees the request.',
        ),
      ],
      hints: [
        'Utilisation is load × service time ÷ slots. One of those three has moved.',
        'Load and service time are given. For slots, use Little’s law: finishes a second × service time.',
      ],
      solution: `Load: ${before.rate} then, ${now.rate} now. Service time: ${before.serviceMs} ms then, ${now.serviceMs} ms now. Slots: ${slots} then, and ${capacityOf(now)} × ${now.serviceMs / 1000} = ${now.slots} now. A token: 4 ms then, ${tokenMs} ms now. So the cause is **${{ traffic: 'more traffic', answers: 'longer answers', slots: 'lost slots', model: 'a slower model' }[key]}**. Whatever the cause, nearly all of the 40 s are spent in line.`,
    };
  },
} satisfies Exercise;
