import type { Exercise } from '#grading/exercise.ts';
import { formatNumber, formatPercent } from '#text/format.ts';

export default {
  title: 'Why so few at once?',
  revision: 2,
  rubric: ['correctness', 'tradeoffs'],
  variant(dice) {
    const key = dice.pick(['memory', 'limit', 'nothing']);
    const running = dice.pick([16, 24, 32, 48, 64]);
    const tokens = dice.pick([1200, 1500, 2000]);
    const pool =
      Math.ceil((running * tokens * (key === 'memory' ? 1.005 : dice.pick([2, 3, 4]))) / 1000) * 1000;
    const limit = key === 'limit' ? running : 256;
    const facts = `${running} × ${formatNumber(tokens)} tokens is ${formatPercent((running * tokens) / pool)} of the pool, and the limit is ${limit}.`;
    const option = (id: string, text: string, ifRight: string, ifWrong: string) => ({
      id,
      text,
      feedback: `${facts} ${id === key ? ifRight : ifWrong}`,
    });
    return {
      kind: 'choose',
      prompt: 'A colleague wants this server to run more requests at once. What should they do?',
      table: [
        ['max_num_seqs', 'Running', 'Waiting', 'Tokens in each', 'Pool, in tokens'],
        [limit, running, key === 'nothing' ? 0 : dice.pick([90, 140, 230]), tokens, pool].map((count) =>
          formatNumber(count),
        ),
      ],
      key,
      options: [
        option(
          'limit',
          'Raise `max_num_seqs`',
          'The setting binds, and there is memory for more.',
          'The setting is not what holds the batch down.',
        ),
        option(
          'memory',
          'Find more memory for the cache, or shorten the requests',
          'The pool is full, so the setting is never reached.',
          'Memory is not what holds the batch down.',
        ),
        option(
          'nothing',
          'Nothing: the server is running all the work there is',
          'Nobody is waiting, so the batch is just load × latency.',
          'People are waiting, so something is keeping them out.',
        ),
      ],
      hints: [
        'Three things can set the size of a batch: the limit, the pool, and how many people have asked.',
        'Multiply the running requests by their length.',
      ],
      solution: `${facts} ${{ memory: '**Memory** binds.', limit: '**The limit** binds.', nothing: 'Nobody waits, so **nothing** binds.' }[key]} A GPU with more TFLOP/s would not let more in.`,
    };
  },
} satisfies Exercise;
