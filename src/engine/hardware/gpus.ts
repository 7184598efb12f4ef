export interface Gpu {
  name: string;
  memoryGb: number;
  bandwidthGbPerS: number;
  /** Dense rates. Vendors' headlines double them for sparsity. */
  bf16Tflops: number;
  /** Null where the card has no fp8 arithmetic. */
  fp8Tflops: number | null;
}

const gpu = (
  name: string,
  memoryGb: number,
  bandwidthGbPerS: number,
  bf16Tflops: number,
  fp8Tflops: number | null,
): Gpu => ({ name, memoryGb, bandwidthGbPerS, bf16Tflops, fp8Tflops });

// Sources: docs/simulator.md.
export const GPUS = {
  a10g: gpu('A10G', 24, 600, 70, null),
  l4: gpu('L4', 24, 300, 121, 242),
  l40s: gpu('L40S', 48, 864, 362, 733),
  a100: gpu('A100', 80, 2039, 312, null),
  h100: gpu('H100', 80, 3350, 989, 1979),
  h200: gpu('H200', 141, 4800, 989, 1979),
  b200: gpu('B200', 180, 8000, 2250, 4500),
  mi300x: gpu('MI300X', 192, 5300, 1307, 2610),
  rtx4090: gpu('RTX 4090', 24, 1008, 165, 330),
  rtxpro6000: gpu('RTX PRO 6000', 96, 1597, 500, 1000),
};

export type GpuId = keyof typeof GPUS;
