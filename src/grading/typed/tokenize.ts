import { InputError } from '#text/input-error.ts';
import type { UnitId } from '../units.ts';

const MAX_CHARACTERS = 200;
const SUPERSCRIPTS = /[⁰¹²³⁴-⁹⁻]+/g;

/** Each rewrites one way of writing into the few that the parser knows. Their order matters. */
const SPELLINGS: [RegExp, string][] = [
  // Working may be shown; what follows it is the answer.
  [/^.*[=≈](?=.*\d)|=\s*$/, ''],
  [/^\s*((about|roughly|around|approximately|approx\.?|[~≈=+])\s*)+|\.\s*$|(us)?\$/gi, ''],
  [/(?<![a-z])[x×]\s*$/i, ''],
  [/(?<=\d)[\s_'’](?=\d{3}(?!\d))/g, ''],
  [/[−–]/g, '-'],
  // As in "20,000-token" and "400-gigabit".
  [/(?<=\d)-(?=[a-z]{4,}(?![a-z]*\())/gi, ' '],
  [/\bper ?cent\b/gi, '%'],
  [/\*\*/g, '^'],
  [/\bout of\b/gi, '/'],
  [/[×·⋅∗]|(?<![a-z])x(?![a-z])|\b(times|of)\b(?=\s*[\d(.])/gi, '*'],
  [/[÷⁄]|\b(per|an?|over|divided by)\b/gi, '/'],
  [/(?<=(min|minutes?|h|hours?)) and\b/gi, ''],
  [/\bplus\b/gi, '+'],
  [/\bminus\b/gi, '-'],
  [/[[{]/g, '('],
  [/[\]}]/g, ')'],
  [/(?<=\d\s*)m(?=\s*(tok|req))/gi, ' million '],
  [/\b([km])(?=tok)/gi, '$1 '],
  [/(?<=\/\s*)m(?=\s*tok)/gi, 'million'],
  // TFLOPs is a plural, and TFLOPS a rate, and people type either for both. What one divides by is the rate.
  [/(\/\s*\(?\s*[\d.,]+\s*[a-z]*flop)s\b(?!\s*\/\s*s)/gi, '$1/s'],
];

export const isNumber = (token = ''): boolean => /^[\d.,]/.test(token);
export const isWord = (token = ''): boolean => /^[a-zμ%¢]/i.test(token);

/** Numbers, words and signs. Words keep their case, since Gb is not GB. */
export function tokenize(text: string, asked: UnitId): string[] {
  if (text.length > MAX_CHARACTERS) throw new InputError(`Keep it under ${MAX_CHARACTERS} characters.`);
  let spelt = text
    .replace(SUPERSCRIPTS, (power) => `^(${power})`)
    .replace(/(\d*)\s?([¼½¾])/g, (_, whole, part) => `(${whole || 0}+${part})`)
    .normalize('NFKC');
  // As a share, "400 of 1,300" is a division. "70% of", "0.7 of" and "1/2 of" stay products.
  if (asked === '%')
    spelt = spelt.replace(
      /(?<!(%|cent|\d\s*[/÷⁄]\s*\d+\)?|(?<![\d.,])0?[.,]\d+)\s*)\bof\b(?<!out of)/gi,
      'out of',
    );
  for (const [pattern, replacement] of SPELLINGS) spelt = spelt.replace(pattern, replacement);
  // A model's size is written 8B.
  if (asked !== 'bytes') spelt = spelt.replace(/(?<=(?<![\d.,])\d{1,3}(\.\d+)?)b\b/gi, ' billion');
  return spelt.match(/[\d.,]+(e[+-]?\d+)?|[a-zμ]+|\S/giu) ?? [];
}
