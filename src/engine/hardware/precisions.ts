/** fp8 also does its arithmetic in 8 bits. int8 and int4 shrink the weights only. */
export const WEIGHT_BYTES = { bf16: 2, fp8: 1, int8: 1, int4: 0.5 };
export const KV_BYTES = { bf16: 2, fp8: 1 };

export type Weights = keyof typeof WEIGHT_BYTES;
export type KvCache = keyof typeof KV_BYTES;
