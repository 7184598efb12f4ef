/** An amount in seconds, bytes and FLOPs, with the power of each: a rate has time −1. */
export interface Quantity {
  amount: number;
  time: number;
  bytes: number;
  flops: number;
}

export const plain = (amount: number): Quantity => ({ amount, time: 0, bytes: 0, flops: 0 });
export const seconds = (amount: number): Quantity => ({ ...plain(amount), time: 1 });
export const perSecond = (amount: number): Quantity => ({ ...plain(amount), time: -1 });
export const bytes = (amount: number): Quantity => ({ ...plain(amount), bytes: 1 });
export const flops = (amount: number): Quantity => ({ ...plain(amount), flops: 1 });

export const sameKind = (a: Quantity, b: Quantity): boolean =>
  a.time === b.time && a.bytes === b.bytes && a.flops === b.flops;

export const isPlain = (quantity: Quantity): boolean => sameKind(quantity, plain(1));

/** a × b to the given power. */
export const multiply = (a: Quantity, b: Quantity, power = 1): Quantity => ({
  amount: a.amount * b.amount ** power,
  time: a.time + b.time * power,
  bytes: a.bytes + b.bytes * power,
  flops: a.flops + b.flops * power,
});

/** The units that a question can ask for. A bare number is read in the question's unit. */
export const UNITS = {
  ms: seconds(0.001),
  s: seconds(1),
  'requests/s': perSecond(1),
  'tokens/s': perSecond(1),
  requests: plain(1),
  tokens: plain(1),
  replicas: plain(1),
  /** For a million tokens. */
  dollars: plain(1),
  times: plain(1),
  '%': plain(1),
  bytes: bytes(1),
  GB: bytes(1e9),
};

export type UnitId = keyof typeof UNITS;
