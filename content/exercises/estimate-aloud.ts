import { decodeRuleMs, prefillRuleMs, serviceRuleMs } from '#engine/napkin/rules.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatMs, formatNumber } from '#text/format.ts';

export default {
  title: 'Answer the product manager',
  revision: 2,
  rubric: ['communication'],
  variant(dice) {
    const key = dice.pick(['assumptions', 'sum', 'trust', 'lever']);
    const [paramsB, prompt, output] = [
      dice.pick([3, 7, 13]),
      dice.pick([2000, 4000]),
      dice.pick([200, 300, 400]),
    ];
    const unless = <T>(flaw: typeof key, sound: T, ...flawed: T[]) =>
      key === flaw ? dice.pick(flawed) : sound;
    const [prefillMs, decodeMs] = [prefillRuleMs(paramsB, prompt), decodeRuleMs(paramsB, output)];
    const totalMs = serviceRuleMs(paramsB, prompt, output);
    const saidMs = unless('sum', totalMs, prefillMs, decodeRuleMs(paramsB, prompt + output));
    const reply = [
      unless(
        'assumptions',
        'At those lengths and with no queue,',
        'Whatever they ask,',
        'However busy we are,',
      ),
      `the rules of thumb give ${formatMs(saidMs)} for the whole answer.`,
      unless(
        'trust',
        `They are optimistic, so plan on about ${formatMs(2 * saidMs)} until we measure.`,
        'That comes straight from the size of the model, so it is safe to put in the contract.',
        `They are cautious, so plan on about ${formatMs(saidMs / 2)} until we measure.`,
      ),
      unless(
        'lever',
        'If that is too slow, shorter answers would help most.',
        'If that is too slow, shorter prompts would help most.',
      ),
    ];
    const phases = `Prefill is ${formatMs(prefillMs)} and decode is ${formatMs(decodeMs)}`;
    const aspects = [
      [
        'assumptions',
        'What it assumes',
        'The rules are for given lengths on an idle server, and a reply must say so.',
      ],
      ['sum', 'The figure that it gives', `${phases}, which makes ${formatMs(totalMs)}.`],
      [
        'trust',
        'How far it says to trust the figure',
        'The rules are optimistic, so a plan needs room above them.',
      ],
      ['lever', 'What it would shorten', `${phases}, so the length of the answer matters most.`],
    ];
    const [, fault, why] = aspects.find(([id]) => id === key)!;
    return {
      kind: 'choose',
      prompt: `A product manager asks how long people will wait for the **${paramsB}B** model, with about **${formatNumber(prompt)} tokens** in and **${output}** out. Nothing has been built yet. A colleague drafts this reply: “${reply.join(' ')}” Which part must change?`,
      key,
      options: aspects.map(([id, text, reason]) => ({
        id,
        text,
        feedback: id === key ? reason : `That part is sound. ${reason}`,
      })),
      hints: [
        'A good estimate says what it assumes, gives a number, says how far to trust it, and names what would move it.',
        'Work out both phases yourself, and hold each sentence against them.',
      ],
      solution: `**${fault}.** ${why}`,
    };
  },
} satisfies Exercise;
