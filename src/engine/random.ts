import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** Uniform between 0 and 1, and never exactly either. */
export type Random = () => number;

// Append only: a stream's place in this list decides its numbers.
const STREAMS = [
  'arrivals',
  'prompts',
  'outputs',
  'variants',
  'prefixes',
  'drafts',
  'retries',
  'failures',
  'shifts',
] as const;

/** Each purpose draws from its own stream, so changing one setting leaves the other draws alone. */
export function randomStream(seed: number, purpose: (typeof STREAMS)[number]): Random {
  const generator = xoroshiro128plus(seed);
  for (let jumps = STREAMS.indexOf(purpose); jumps >= 0; jumps--) generator.jump();
  return () => ((generator.next() >>> 0) + 0.5) / 2 ** 32;
}
