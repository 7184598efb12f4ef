import type { StepServerInput } from './schema.ts';

type Setting = keyof StepServerInput;

/** Settings that were measured or quoted for one set-up, and the settings that they were true of. */
const HOLDS_FOR: [Setting, Setting[]][] = [
  ['efficiency', ['model', 'gpu', 'gpuCount', 'weights']],
  ['kvTokens', ['model', 'gpu', 'gpuCount', 'weights', 'kvCache', 'memoryShare']],
  ['dollarsPerGpuHour', ['gpu']],
];

const WHEN_LEFT_OUT: Partial<StepServerInput> = { gpuCount: 1, weights: 'bf16', kvCache: 'bf16' };

/** The server with `changes`, less any calibration, pool size or price that they make untrue. */
export function changeServer(server: StepServerInput, changes: Partial<StepServerInput>): StepServerInput {
  const changed = { ...server, ...changes };
  const spelt = (of: StepServerInput, name: Setting) => JSON.stringify(of[name] ?? WHEN_LEFT_OUT[name]);
  for (const [setting, basis] of HOLDS_FOR) {
    if (!(setting in changes) && basis.some((name) => spelt(server, name) !== spelt(changed, name)))
      delete changed[setting];
  }
  for (const name of Object.keys(changes) as Setting[]) if (changed[name] === undefined) delete changed[name];
  return changed;
}
