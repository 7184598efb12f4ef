import { isSameJson } from '#text/same-json.ts';
import type { StepServerInput } from './schema.ts';

type Setting = keyof StepServerInput;

/** Settings that were measured or quoted for one set-up, and what they were true of. */
const HOLDS_FOR: [Setting, Setting[]][] = [
  ['efficiency', ['model', 'gpu']],
  ['kvTokens', ['model', 'gpu']],
  ['maxContextTokens', ['model']],
  ['dollarsPerGpuHour', ['gpu']],
];

/** The server with `changes`, less any calibration, pool size, context limit or price that they make untrue. */
export function changeServer(server: StepServerInput, changes: Partial<StepServerInput>): StepServerInput {
  const changed = { ...server, ...changes };
  const differs = (name: Setting) => !isSameJson(server[name], changed[name]);
  for (const [setting, basis] of HOLDS_FOR)
    if (!(setting in changes) && basis.some(differs)) delete changed[setting];
  for (const name of Object.keys(changes) as Setting[]) if (changed[name] === undefined) delete changed[name];
  return changed;
}
