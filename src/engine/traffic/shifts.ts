import type { Fault } from '../fleet/schema.ts';
import { MAX_TOKENS_PER_REQUEST } from '../limits.ts';
import type { Random } from '../random.ts';
import type { Demand } from './requests.ts';

/** Applies the faults that change what clients ask for. */
export function shiftDemand(
  { arrivalMs, promptTokens, outputTokens, prefixes }: Demand,
  faults: Fault[],
  random: Random,
): void {
  for (const fault of faults) {
    const fromMs = 1000 * fault.atSeconds;
    if (fault.kind === 'cold-cache' && prefixes) {
      // Afterwards each group has a new name, which no cache has seen.
      const groups = 1 + prefixes.group.reduce((a, b) => Math.max(a, b), 0);
      const names = new Map<number, number>();
      arrivalMs.forEach((ms, request) => {
        if (ms < fromMs) return;
        const old = prefixes.group[request];
        prefixes.group[request] = names.get(old) ?? names.set(old, groups + names.size).get(old)!;
        if (ms < fromMs + 1000 * (fault.seconds ?? 0)) prefixes.tokens[request] = 0;
      });
    } else if ('factor' in fault) {
      const { factor, share = 1, seconds = Infinity } = fault;
      const tokens = fault.kind === 'longer-prompts' ? promptTokens : outputTokens;
      arrivalMs.forEach((ms, request) => {
        if (ms < fromMs || ms >= fromMs + 1000 * seconds || random() > share) return;
        tokens[request] = Math.min(MAX_TOKENS_PER_REQUEST, Math.ceil(tokens[request] * factor));
      });
    }
  }
}
