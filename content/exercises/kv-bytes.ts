import type { Exercise } from '#grading/exercise.ts';
import { formatNumber } from '#text/format.ts';

export default {
  title: 'Bytes for one token',
  revision: 2,
  rubric: ['correctness'],
  variant(dice) {
    const layers = dice.pick([24, 28, 32, 36, 40, 48, 64, 80]);
    const [heads, kvHeads] = dice.pick([
      [16, 2],
      [28, 4],
      [32, 4],
      [32, 8],
      [40, 8],
      [64, 8],
    ]);
    const headSize = dice.pick([64, 96, 128]);
    const hiddenSize = heads * headSize;
    const bytes = 2 * layers * kvHeads * headSize * 2;
    return {
      kind: 'estimate',
      prompt: `A model has this shape. How many bytes of KV cache does **one token** take, at two bytes a number?`,
      table: [
        ['Layers', 'Hidden size', 'Attention heads', 'KV heads', 'Head size'],
        [layers, hiddenSize, heads, kvHeads, headSize].map((size) => formatNumber(size)),
      ],
      unit: 'bytes',
      value: bytes,
      tolerance: 0.03,
      mistakes: [
        {
          value: (bytes * heads) / kvHeads,
          feedback: `That gives all ${heads} attention heads their own keys and values, as using the hidden size does. There are only ${kvHeads} KV heads.`,
        },
        {
          value: bytes / 2,
          feedback: 'A factor of two is missing. There is a key and a value, and each number is two bytes.',
        },
        { value: bytes / 4, feedback: 'Both twos are missing: a key and a value, at two bytes a number.' },
        { value: bytes / layers, feedback: 'That is one layer. Each has its own keys and values.' },
      ],
      hints: [
        'Two of the five columns are not needed.',
        `A key and a value, for each of ${layers} layers and ${kvHeads} KV heads.`,
      ],
      solution: `2 × ${layers} × ${kvHeads} × ${headSize} × 2 = **${formatNumber(bytes)} bytes**.`,
    };
  },
} satisfies Exercise;
