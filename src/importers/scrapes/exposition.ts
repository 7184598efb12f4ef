import { InputError } from '#text/input-error.ts';

const SERVER_SERIES = /^\s*(vllm[:_]|tgi_|sglang[:_])\w+/;
const SAMPLE = /^\s*([\w:]+)\s*(?:\{((?:[^"}]|"(?:[^"\\]|\\.)*")*)\})?\s+(\S+)(?:\s+-?\d+)?\s*$/;

export const isExposition = (text: string): boolean =>
  /^(# (HELP|TYPE) \w|\s*(vllm[:_]|tgi_|sglang[:_])\w+(\{|\s+[\d.]+\s*$))/m.test(text.slice(0, 100_000));

export interface Sample {
  /** Set for a bucket. */
  edge: number;
  value: number;
}

/** A server's own samples by name. No label is kept but a bucket's edge, so no host or model name is. */
export function samplesIn(text: string): Map<string, Sample[]> {
  const samples = new Map<string, Sample[]>();
  const seen = new Set<string>();
  text.split('\n').forEach((line, i) => {
    if (!SERVER_SERIES.test(line)) return;
    const [, spelt, labels = '', amount] = SAMPLE.exec(line) ?? [];
    const number = (digits = '') => Number(digits.replace(/^([+-]?)inf$/i, '$1Infinity') || NaN);
    if (!spelt || (Number.isNaN(number(amount)) && amount !== 'NaN'))
      throw new InputError(`Line ${i + 1} is not a whole Prometheus sample. Copy the page again.`);
    if (seen.has(spelt + labels))
      throw new InputError(`Line ${i + 1} repeats a series. Give two scrapes as two files.`);
    seen.add(spelt + labels);
    // Every GPU of an SGLang replica reports the same scheduler.
    if (/(^|,)\s*(tp|pp|moe_ep)_rank="[1-9]/.test(labels)) return;
    const name = spelt.replace(/^(vllm|sglang)_/, '$1:');
    const sample = { edge: number(/(?:^|,)\s*le="(.*?)"/.exec(labels)?.[1]), value: number(amount) };
    if (samples.get(name)?.push(sample) === undefined) samples.set(name, [sample]);
  });
  return samples;
}
