import type { Cause } from '#engine/napkin/diagnosis.ts';

/** Levers are cheapest first. */
export const CAUSES: Record<Cause, { name: string; levers: string }> = {
  memory: {
    name: 'A full cache',
    levers:
      'Cap the lengths. Then an fp8 cache or smaller weights, to make room. Then more replicas. A higher batch limit does not help.',
  },
  capacity: {
    name: 'Too little capacity',
    levers: 'Raise the batch limit, if it binds and ITL has room. Otherwise add replicas, or shed load.',
  },
  prefill: {
    name: 'Slow prefill',
    levers:
      'A larger chunk, if ITL has room. Then a shared prefix or a shorter prompt. Then fp8, or more GPUs. int8 and int4 weights barely help.',
  },
  decode: {
    name: 'Slow decode',
    levers:
      'A smaller batch, with replicas to take the rest. Then an fp8 cache, int8 weights, and int4. A smaller chunk trims only the gaps that hold a prefill.',
  },
  preemption: {
    name: 'Preemption',
    levers:
      'Lower the batch limit to what memory holds, or make room with an fp8 cache. Then look again for stalls.',
  },
  stall: {
    name: 'Stalls behind prefill',
    levers:
      'A smaller chunk, paid for in TTFT. Then shorter prompts, or a pool of their own for long ones. Decode levers only dent it.',
  },
};
