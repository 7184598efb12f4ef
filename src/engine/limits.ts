export const MAX_REQUESTS = 10_000_000;
export const MAX_TOKENS_PER_REQUEST = 10_000_000;
export const MAX_SECONDS = 31_536_000;
export const MAX_CONCURRENCY = 1_000_000;
export const MAX_SEED = 2 ** 32 - 1;
export const MAX_STEPS = 4_000_000_000;
export const MAX_REPLICAS = 1000;
