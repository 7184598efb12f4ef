import { range } from 'd3-array';
import type { ServerId, Signal } from './names.ts';

/** The context length that token histograms are laid out for. */
const MAX_TOKENS = 131_072;

const VLLM_TTFT = [
  0.001, 0.005, 0.01, 0.02, 0.04, 0.06, 0.08, 0.1, 0.25, 0.5, 0.75, 1, 2.5, 5, 7.5, 10, 20, 40, 80, 160, 640,
  2560,
];
const VLLM_GAPS = [
  0.01, 0.025, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.75, 1, 2.5, 5, 7.5, 10, 20, 40, 80,
];
const VLLM_TIMERS = [
  0.3, 0.5, 0.8, 1, 1.5, 2, 2.5, 5, 10, 15, 20, 30, 40, 50, 60, 120, 240, 480, 960, 1920, 7680,
];
const SGLANG_TTFT = [0.1, 0.2, 0.4, 0.6, 0.8, 1, 2, 4, 6, 8, 10, 20, 40, 60, 80, 100, 200, 400];
const SGLANG_GAPS = [
  0.002, 0.004, 0.006, 0.008, 0.01, 0.015, 0.02, 0.025, 0.03, 0.035, 0.04, 0.06, 0.08, 0.1, 0.2, 0.4, 0.6,
  0.8, 1, 2, 4, 6, 8,
];
const SGLANG_QUEUE = [
  0,
  0.001,
  0.005,
  0.01,
  0.05,
  0.1,
  0.2,
  0.5,
  1,
  2,
  3,
  4,
  5,
  10,
  15,
  ...range(20, 100, 10),
  ...range(100, 1000, 100),
  ...range(1000, 2001, 200),
  2500,
  3000,
];
const SGLANG_LENGTHS = [
  100,
  300,
  500,
  700,
  1000,
  1500,
  ...range(2000, 10_000, 1000),
  ...range(10_000, 30_000, 2500),
  30_000,
  35_000,
  40_000,
  60_000,
  80_000,
  100_000,
  200_000,
  300_000,
  400_000,
  600_000,
  800_000,
  1_000_000,
  1_100_000,
];

/** A histogram's finite bucket edges, in seconds or tokens. */
export function edgesOf(server: ServerId, signal: Signal): number[] {
  const isLength = signal === 'promptLength' || signal === 'answerLength';
  if (server === 'tgi') {
    let edge = 0.0001;
    return isLength
      ? range(1, 101).map((step) => (MAX_TOKENS / 100) * step)
      : range(35).map(() => (edge *= 1.5));
  }
  if (server === 'vllm') {
    if (isLength)
      return range(6)
        .flatMap((power) => [1, 2, 5].map((digit) => digit * 10 ** power))
        .filter((edge) => edge <= MAX_TOKENS);
    return signal === 'ttft' ? VLLM_TTFT : signal === 'itl' || signal === 'tpot' ? VLLM_GAPS : VLLM_TIMERS;
  }
  if (isLength) return SGLANG_LENGTHS;
  if (signal === 'e2e') return [...SGLANG_TTFT, 600, 1200, 1800, 2400];
  return signal === 'ttft' ? SGLANG_TTFT : signal === 'itl' ? SGLANG_GAPS : SGLANG_QUEUE;
}
