export const FAMILIES = ['ampere', 'ada', 'hopper', 'blackwell', 'other'] as const;
export type Family = (typeof FAMILIES)[number];

export interface Gpu {
  name: string;
  family: Family;
  memoryGb: number;
  bandwidthGbPerS: number;
  /** Dense rates. Vendors' headlines double them for sparsity. */
  bf16Tflops: number;
  /** Null where the card has no fp8 arithmetic. */
  fp8Tflops: number | null;
  /** To another GPU, in one direction. */
  linkGbPerS: number;
  /** A round figure assumed in January 2027, not a quote. */
  dollarsPerHour: number;
}

type Row = [
  memory: number,
  bandwidth: number,
  bf16: number,
  fp8: number | null,
  link: number,
  dollars: number,
];

const gpu = (
  name: string,
  family: Family,
  [memoryGb, bandwidthGbPerS, bf16Tflops, fp8Tflops, linkGbPerS, dollarsPerHour]: Row,
): Gpu => ({
  name,
  family,
  memoryGb,
  bandwidthGbPerS,
  bf16Tflops,
  fp8Tflops,
  linkGbPerS,
  dollarsPerHour,
});

// Sources: docs/simulator.md.
export const GPUS = {
  a10g: gpu('A10G', 'ampere', [24, 600, 70, null, 32, 1]),
  l4: gpu('L4', 'ada', [24, 300, 121, 242, 32, 0.7]),
  l40s: gpu('L40S', 'ada', [48, 864, 362, 733, 32, 1.2]),
  a100: gpu('A100', 'ampere', [80, 2039, 312, null, 300, 1.8]),
  h100: gpu('H100', 'hopper', [80, 3350, 989, 1979, 450, 3]),
  h200: gpu('H200', 'hopper', [141, 4800, 989, 1979, 450, 4]),
  b200: gpu('B200', 'blackwell', [180, 8000, 2250, 4500, 900, 6]),
  mi300x: gpu('MI300X', 'other', [192, 5300, 1307, 2610, 448, 3]),
  rtx4090: gpu('RTX 4090', 'ada', [24, 1008, 165, 330, 32, 0.5]),
  rtxpro6000: gpu('RTX PRO 6000', 'blackwell', [96, 1597, 500, 1000, 64, 1.8]),
};

export type GpuId = keyof typeof GPUS;
