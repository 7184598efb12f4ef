import { shuffler } from 'd3-array';
import { randomStream } from '#engine/random.ts';

export function diceFor(seed: number) {
  const random = randomStream(seed, 'variants');
  return {
    pick: <const T>(options: readonly T[]): T => options[Math.floor(random() * options.length)],
    shuffle: <T>(items: readonly T[]): T[] => shuffler(random)([...items]),
    /** A seed for traffic. */
    seed: (): number => Math.floor(random() * 2 ** 31),
  };
}

export type Dice = ReturnType<typeof diceFor>;
