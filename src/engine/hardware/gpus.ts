export const FAMILIES = ['ampere', 'ada', 'hopper', 'blackwell', 'other'] as const;
export type Family = (typeof FAMILIES)[number];

export const GPUS_IN_A_NODE = 8;

export interface Gpu {
  name: string;
  /** With the variant, where slower cards are sold under the same name. */
  fullName: string;
  family: Family;
  /** As on the label, where it may mean gibibytes, and may include memory that the card keeps for itself. */
  memoryGb: number;
  /** What the driver offers a server, in decimal gigabytes. */
  reportedGb: number;
  bandwidthGbPerS: number;
  /** Dense rates. Vendors' headlines double them for sparsity. */
  bf16Tflops: number;
  /** Null where the card has no fp8 arithmetic. */
  fp8Tflops: number | null;
  /** To another GPU, in one direction. */
  linkGbPerS: number;
  /** Each pair of cards has a link of its own, so a larger group has more of them to use. */
  hasLinkToEachPeer?: boolean;
  /** A round figure assumed in January 2027, not a quote. */
  dollarsPerHour: number;
}

type Row = [
  labelGb: number,
  reportedGib: number,
  bandwidth: number,
  bf16: number,
  fp8: number | null,
  link: number,
  dollars: number,
];

const gpu = (
  name: string,
  family: Family,
  [memoryGb, reportedGib, bandwidthGbPerS, bf16Tflops, fp8Tflops, linkGbPerS, dollarsPerHour]: Row,
  more: Partial<Gpu> = {},
): Gpu => ({
  name,
  fullName: name,
  family,
  memoryGb,
  reportedGb: (reportedGib * 2 ** 30) / 1e9,
  bandwidthGbPerS,
  bf16Tflops,
  fp8Tflops,
  linkGbPerS,
  dollarsPerHour,
  ...more,
});

// Sources: docs/simulator.md.
export const GPUS = {
  a10g: gpu('A10G', 'ampere', [24, 22.07, 600, 70, null, 32, 1]),
  l4: gpu('L4', 'ada', [24, 22.03, 300, 121, 242, 32, 0.7]),
  l40s: gpu('L40S', 'ada', [48, 44.39, 864, 362, 733, 32, 1.2]),
  a100: gpu('A100', 'ampere', [80, 79.25, 2039, 312, null, 300, 1.8], { fullName: 'A100 SXM 80 GB' }),
  h100: gpu('H100', 'hopper', [80, 79.19, 3350, 989, 1979, 450, 3], { fullName: 'H100 SXM 80 GB' }),
  h200: gpu('H200', 'hopper', [141, 139.81, 4800, 989, 1979, 450, 4], { fullName: 'H200 SXM' }),
  b200: gpu('B200', 'blackwell', [180, 178.35, 7700, 2250, 4500, 900, 6]),
  mi300x: gpu('MI300X', 'other', [192, 191.98, 5300, 1307, 2610, 64, 3], { hasLinkToEachPeer: true }),
  rtx4090: gpu('RTX 4090', 'ada', [24, 23.55, 1008, 165, 330, 32, 0.5]),
  rtxpro6000: gpu('RTX PRO 6000', 'blackwell', [96, 94.97, 1597, 468, 936, 64, 1.8], {
    fullName: 'RTX PRO 6000 Server',
  }),
};

export type GpuId = keyof typeof GPUS;

/** How fast one card of a group can send to the rest. */
export const groupLinkGbPerS = (gpu: Gpu, gpuCount: number): number =>
  gpu.linkGbPerS * (gpu.hasLinkToEachPeer ? Math.max(1, Math.min(gpuCount, GPUS_IN_A_NODE) - 1) : 1);
