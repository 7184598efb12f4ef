import type { GpuId } from '../hardware/gpus.ts';
import type { Weights } from '../hardware/precisions.ts';
import { gpuNamed } from './deployment.ts';
import type { StepServer } from './schema.ts';

/** The GPUs and precisions that the fit has measurements for. */
export const MEASURED: Partial<Record<GpuId, Weights[]>> = {
  a100: ['bf16'],
  l40s: ['fp8'],
  h100: ['bf16', 'fp8'],
  h200: ['bf16', 'fp8'],
  b200: ['fp8'],
};

/** Says so when no measurement stands behind a GPU and precision. */
export function caveatOf({ gpu, weights }: Pick<StepServer, 'gpu' | 'weights'>): string | null {
  if (typeof gpu === 'string' && MEASURED[gpu]?.includes(weights)) return null;
  return `No measurements stand behind ${weights} on the ${gpuNamed(gpu).name}: its speed is extrapolated.`;
}
