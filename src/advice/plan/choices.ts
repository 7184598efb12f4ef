import { type GpuId, GPUS } from '#engine/hardware/gpus.ts';
import type { KvCache, Weights } from '#engine/hardware/precisions.ts';
import type { StepServer, StepServerInput } from '#engine/server/schema.ts';
import { InputError } from '#text/input-error.ts';

/** Dollars a GPU-hour, where they differ from the catalogue's. */
export type Prices = Partial<Record<GpuId, number>>;

/** What a plan may choose from. The scenario's own GPU is tried as well, unless `gpus` is given. */
export interface PlanChoices {
  gpus: GpuId[] | null;
  /** For other GPUs. The scenario's own has the price that the scenario gives it. */
  prices: Prices;
  weights: Weights[];
  caches: KvCache[];
  mostGpus: number;
}

export const USUAL_CHOICES: PlanChoices = {
  gpus: null,
  prices: {},
  weights: ['bf16', 'fp8'],
  caches: ['bf16', 'fp8'],
  mostGpus: 8,
};

const USUAL_GPUS: GpuId[] = ['l40s', 'a100', 'h100', 'h200', 'b200'];
const MOST_DOLLARS_A_GPU_HOUR = 10_000;

export const gpusToTry = (own: StepServerInput['gpu'], { gpus }: PlanChoices): GpuId[] =>
  gpus ?? [...new Set(typeof own === 'string' ? [...USUAL_GPUS, own] : USUAL_GPUS)];

export type PricedGpu = Pick<StepServer, 'gpu' | 'dollarsPerGpuHour'>;

/** A GPU of the reader's own design takes part if it has a price. */
export function pricedGpus({ gpu: own, dollarsPerGpuHour }: StepServer, choices: PlanChoices): PricedGpu[] {
  const listed = gpusToTry(own, choices).map((gpu) => {
    const price = gpu === own ? dollarsPerGpuHour : (choices.prices[gpu] ?? null);
    if (price !== null && !(price >= 0 && price <= MOST_DOLLARS_A_GPU_HOUR))
      throw new InputError(`The ${GPUS[gpu].name}’s price must be from $0 to $10,000 an hour`);
    return { gpu, dollarsPerGpuHour: price };
  });
  return typeof own === 'string' || dollarsPerGpuHour === null
    ? listed
    : [...listed, { gpu: own, dollarsPerGpuHour }];
}
