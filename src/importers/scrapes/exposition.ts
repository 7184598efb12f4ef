import { hashOf } from '#text/hash.ts';
import { InputError } from '#text/input-error.ts';

// Ray Serve puts its own name in front of vLLM's.
const SERVER_SERIES = /^\s*((ray_)?(vllm[:_]|tgi_|sglang[:_])\w|process_start_time_seconds)/;
const SAMPLE = /^\s*([\w:]+)\s*(?:\{((?:[^"}]|"(?:[^"\\]|\\.)*")*)\})?\s+(\S+)(?:\s+-?\d+)?\s*$/;
const LABEL = /(\w+)\s*=\s*"((?:[^"\\]|\\.)*)"/g;
/** The GPUs of one SGLang scheduler all report it. Schedulers are told apart by `dp_rank`. */
const COPY_LABELS = ['tp_rank', 'pp_rank', 'moe_ep_rank'];
/** SGLang gives these in all, under an empty priority, and again for each priority. */
const SPLIT_BY_PRIORITY = /^sglang:num_\w+_reqs$/;

export const isExposition = (text: string): boolean =>
  /^[ \t]*(# (HELP|TYPE) \w|(ray_)?(vllm[:_]|tgi_|sglang[:_])\w+(\{|[ \t]+[\d.e+]+[ \t\d]*$))/m.test(text);

export interface Sample {
  /** Set for a bucket. */
  edge: number;
  value: number;
  /** Set for vLLM's `cache_config_info`. */
  cacheTokens: number;
  /** A hash of the model's name, if it is given. */
  model: number | undefined;
}

const number = (digits = '') => Number(digits.replace(/^([+-]?)inf$/i, '$1Infinity') || NaN);

/** A server's own samples by name, each counted once. No label's text is kept, so no host or model name is. */
export function samplesIn(text: string): Map<string, Sample[]> {
  const samples = new Map<string, Sample[]>();
  const [lines, series] = [new Set<string>(), new Set<string>()];
  const totals = new Map<string, Sample[]>();
  text.split('\n').forEach((line, i) => {
    if (!SERVER_SERIES.test(line)) return;
    const [, spelt, written = '', amount] = SAMPLE.exec(line) ?? [];
    if (!spelt || (Number.isNaN(number(amount)) && amount !== 'NaN'))
      throw new InputError(`Line ${i + 1} is not a whole Prometheus sample. Copy the page again.`);
    if (lines.has(spelt + written))
      throw new InputError(`Line ${i + 1} repeats a series. Give two scrapes as two files.`);
    lines.add(spelt + written);

    const name = spelt.replace(/^ray_/, '').replace(/^(vllm|sglang)_/, '$1:');
    const labels = new Map([...written.matchAll(LABEL)].map(([, key, value]) => [key, value]));
    for (const copy of COPY_LABELS) labels.delete(copy);
    const identity = name + JSON.stringify([...labels].sort());
    if (series.has(identity)) return;
    series.add(identity);
    const sample = {
      edge: number(labels.get('le')),
      value: number(amount),
      cacheTokens: number(labels.get('block_size')) * number(labels.get('num_gpu_blocks')),
      model: labels.has('model_name') ? hashOf(labels.get('model_name')!) : undefined,
    };
    const into = SPLIT_BY_PRIORITY.test(name) && labels.get('priority') === '' ? totals : samples;
    if (into.get(name)?.push(sample) === undefined) into.set(name, [sample]);
  });
  return new Map([...samples, ...totals]);
}
