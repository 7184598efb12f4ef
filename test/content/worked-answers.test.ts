// Each answer is worked from the question as the learner sees it, where possible by another route than the key's.
import { readdirSync, readFileSync } from 'node:fs';
import { range, sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { gradeEstimate } from '#grading/grade-estimate.ts';
import { deal, practiceOf } from '#grading/question.ts';
import { isWithin } from '#grading/tolerance.ts';
import { readAmount } from '#grading/typed/read-amount.ts';
import { typed } from '../support/answers.ts';
import { EXERCISES } from '../support/pencil-exercises.ts';
import { seeds } from '../support/runs.ts';

const numbersIn = (text) => (text.match(/\d[\d,]*(\.\d+)?/g) ?? []).map((n) => Number(n.replaceAll(',', '')));

/** How many of a size fit in a room, by packing them in. */
function packed(room, size) {
  let count = 0;
  while ((count + 1) * size <= room) count++;
  return count;
}

/** Each takes the prompt's bold numbers in order, and the numbers in each row of its table. */
const WORKINGS = {
  'backlog-wait': ([slots, serviceSeconds, rate, minutes]) =>
    // All who came before it are done at this time, less its own arrival.
    (rate * minutes * 60 * serviceSeconds) / slots - minutes * 60,
  'batch-ceiling': ([paramsB, usableGb, kb, prompt, output]) =>
    packed(usableGb * 1e9 - paramsB * 2e9, kb * 1e3 * (prompt + output)),
  'batch-throughput': ([weightsGb, batch, cacheGb, gbPerS]) => gbPerS / (weightsGb / batch + cacheGb),
  'bucket-p99': (_, rows) => {
    const rank = 0.99 * rows.at(-1).at(-1);
    const at = rows.findIndex(([, count]) => count >= rank);
    const [[low, below], [high, upTo]] = [rows[at - 1], rows[at]];
    return high - ((high - low) * (upTo - rank)) / (upTo - below);
  },
  'capped-tester': ([count, apartMs, serviceMs]) => {
    let freeAtMs = 0;
    return Math.max(
      ...range(count).map((i) => (freeAtMs = Math.max(freeAtMs, i * apartMs) + serviceMs) - i * apartMs),
    );
  },
  'cold-start-backlog': ([replicas, each, load, noticeSeconds, startSeconds]) =>
    sum(range(noticeSeconds + startSeconds), () => load - replicas * each),
  'count-the-goodput': ([seconds], [[sent, errors, lateStart, slowPace, both]]) =>
    (sent - errors - (lateStart - both) - (slowPace - both) - both) / seconds,
  'decode-floor': ([paramsB, , gbPerS]) => gbPerS / (paramsB * 2),
  interpolate: (numbers) => {
    const sorted = numbers.slice(0, -1).sort((a, b) => a - b);
    const rank = ((sorted.length - 1) * numbers.at(-1)) / 100;
    return sum(sorted, (ms, i) => ms * Math.max(0, 1 - Math.abs(i - rank)));
  },
  'kv-bytes': (_, [[layers, hiddenSize, heads, kvHeads]]) => layers * 2 * 2 * hiddenSize * (kvHeads / heads),
  'largest-chunk': ([paramsB, tflops, otherMs, budgetMs]) =>
    (((budgetMs - otherMs) / 1000) * tflops * 1e12) / (2 * paramsB * 1e9),
  'littles-law': ([rate, waitSeconds, serviceSeconds]) => rate * waitSeconds + rate * serviceSeconds,
  'miss-the-tail': ([p, beyond, rate]) => beyond / (rate * (1 - p / 100)),
  'prefill-floor': ([paramsB, tokens, tflops, gbPerS]) =>
    1000 * Math.max((2 * paramsB * 1e9 * tokens) / (tflops * 1e12), (2 * paramsB) / gbPerS),
  'queue-share': (_, rows) => {
    const [queue, inference] = rows.map(([before, now]) => now - before);
    return 100 / (1 + inference / queue);
  },
  'rule-of-thumb': ([paramsB, prompt, output]) => paramsB * (prompt / 1000 + output / 2),
  'set-the-limit': ([capacity, , , aimSeconds]) => aimSeconds / (1 / capacity),
  'ship-the-cache': ([gigabits, tokens, kb]) => (1000 * tokens * kb * 1000 * 8) / (gigabits * 1e9),
  'slot-capacity': ([slots, serviceMs]) => slots * (1000 / serviceMs),
  'speculation-gain': ([, drafts, stepMs, percent]) => {
    const chance = percent / 100;
    const chanceOf = (accepted) => chance ** accepted * (accepted < drafts ? 1 - chance : 1);
    return stepMs / sum(range(drafts + 1), (accepted) => (accepted + 1) * chanceOf(accepted));
  },
  'static-waste': (lengths) => {
    const longest = Math.max(...lengths);
    return (100 * sum(lengths, (length) => longest - length)) / (lengths.length * longest);
  },
  'token-price': ([gpus, hourlyDollars, , meanRate, output]) =>
    gpus * hourlyDollars * (1e6 / (meanRate * output) / 3600),
  'tpot-from-log': (_, [[firstMs, lastMs, tokens]]) => (lastMs - firstMs) / (tokens - 1),
  'size-a-fleet': ([rate, prompt, output, tokenMs, poolGb, tokenMb, percent]) => {
    const seconds = output / (1000 / tokenMs);
    const each = packed(poolGb * 10 * percent, (prompt + output) * tokenMb);
    return {
      seconds,
      inFlight: rate * seconds,
      gb: (prompt * tokenMb + output * tokenMb) / 1000,
      each,
      replicas: range(1000).find((count) => count * each >= rate * seconds),
    };
  },
  'mock:total': ([paramsB, gbPerS, tokens]) => tokens / (gbPerS / (2 * paramsB)),
  'mock:step': ([gbPerS]) => 1000 / (gbPerS / (13 * 2)),
  'mock:batch': ([weightsGb, gbPerS, batch, tokens, tokenMb]) =>
    (weightsGb * 1000 + batch * tokens * tokenMb) / gbPerS,
};

function amountsOf(variant) {
  if (variant.kind === 'estimate') return [variant];
  const parts =
    variant.citations?.(variant.reference) ?? (variant.kind === 'chain' ? variant.parts({}) : variant.parts);
  return parts?.filter(({ kind }) => kind === 'estimate') ?? [];
}

function expectMarkedAround(asked, worked, where) {
  const statusOf = (amount) => gradeEstimate(asked, typed(amount) + (asked.unit === '%' ? '%' : '')).status;
  const miss = asked.tolerance === 0 ? 1 : 1.1 * asked.tolerance * worked;
  expect([worked - miss, worked, worked + miss].map(statusOf), where).toEqual(['wrong', 'right', 'wrong']);
}

test('every estimate has a working', () => {
  const asking = EXERCISES.filter(({ variant }) => amountsOf(variant).length > 0).map(({ id }) => id);
  expect(asking.sort()).toEqual([...Object.keys(WORKINGS), 'defend-the-budget'].sort());
});

describe.each(EXERCISES.filter(({ id }) => id in WORKINGS))('$id', ({ id, exercise }) => {
  const variants = seeds(150).map((seed) => deal(exercise, seed).variant);

  test('the worked answer passes, and one just outside the tolerance does not', () => {
    for (const variant of variants) {
      const given = (variant.prompt.match(/\*\*.+?\*\*/g) ?? []).flatMap(numbersIn);
      const rows = variant.table?.slice(1).map((row) => row.flatMap(numbersIn));
      const worked = WORKINGS[id](given, rows);
      for (const asked of amountsOf(variant))
        expectMarkedAround(asked, asked.id ? worked[asked.id] : worked, variant.prompt);
    }
  });

  test('the solution’s bold result passes, typed as it is printed', () => {
    for (const variant of variants) {
      const [, result] = /\*\*([^*]+)\*\*[^*]*$/.exec(variant.solution);
      expect(gradeEstimate(amountsOf(variant).at(-1), result).status, result).toBe('right');
    }
  });
});

test('every sum in a chapter, a hint or a solution can be typed, and comes to what is printed beside it', () => {
  const term = String.raw`\(*\d(?:[\d,.]*\d)?[²³⁴⁵%]?(?: (?:billion|TFLOP|[kMG]B(?:/s)?|ms|s|a second)\b)?\)*`;
  const equations = new RegExp(String.raw`(${term}(?: [-−+×÷] ${term})+) = (${term})`, 'g');
  const found = EXERCISES.filter(({ id }) => id in WORKINGS).flatMap(({ exercise }) =>
    seeds(30).flatMap((seed) => {
      const { hints, solution } = deal(exercise, seed).variant;
      return [...[...hints, solution].join(' ').replaceAll('**', '').matchAll(equations)];
    }),
  );
  for (const name of readdirSync('content/chapters').filter((file) => file.endsWith('.mdx')))
    found.push(...readFileSync(`content/chapters/${name}`, 'utf8').replace(/\s+/g, ' ').matchAll(equations));
  expect(found.length).toBeGreaterThan(600);
  for (const [equation, left, right] of found) {
    const [, asked = right.endsWith('a second') ? 'requests/s' : 'requests'] =
      / (ms|s|GB)$/.exec(right) ?? [];
    // A result in TFLOP is never asked for, so it is compared as a count.
    const printed = readAmount(right.replace('TFLOP', 'trillion'), asked);
    expect(isWithin(readAmount(left, asked), printed, 0.015), equation).toBe(true);
  }
});

test('a defence’s figures are those of its run, and of the prompt’s memory sum', () => {
  const { exercise } = EXERCISES.find(({ id }) => id === 'defend-the-budget');
  for (const seed of seeds(4)) {
    const { variant } = deal(exercise, seed);
    const given = (pattern) => numbersIn(pattern.exec(variant.prompt)[0])[0];
    const [usableGb, weightsGb] = [given(/[\d.]+\sGB\*\* usable/), given(/weights are \*\*[\d.]+/)];
    const requestGb = (given(/[\d.]+\sMB a token/) * given(/\*\*[\d,]+ tokens/)) / 1000;
    for (const settings of [variant.reference, { ...variant.reference, cache: 0, weights: 0 }]) {
      const nameOf = (id) => variant.controls.find((control) => control.id === id).names[settings[id]];
      const shareOf = (id) => ({ bf16: 1, fp8: 0.5, int8: 0.5, int4: 0.25 })[nameOf(id)];
      const shownMs = (label) =>
        readAmount(
          practiceOf(variant, settings).checks.find((check) => check.label === label).measured,
          'ms',
        );
      const worked = {
        ttft: shownMs('p99 TTFT'),
        itl: shownMs('p99 ITL'),
        fits: packed(usableGb - weightsGb * shareOf('weights'), requestGb * shareOf('cache')),
      };
      for (const asked of variant.citations(settings).filter(({ kind }) => kind === 'estimate')) {
        const statuses = [0.85, 1, 1.15].map(
          (share) => gradeEstimate(asked, `${Math.round(share * worked[asked.id])}`).status,
        );
        expect(statuses, `${asked.id}, seed ${seed}`).toEqual(['wrong', 'right', 'wrong']);
      }
    }
  }
});
