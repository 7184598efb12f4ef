import * as fc from 'fast-check';

fc.configureGlobal({
  endOnFailure: true,
  seed: Number(process.env.PROPERTY_SEED ?? 1),
  numRuns: Number(process.env.PROPERTY_RUNS ?? 100),
});
