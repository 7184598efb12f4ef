import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import exercise from '#content/exercises/build-the-alerts.ts';
import { rulesFile } from '#engine/telemetry/alerts.ts';
import { grade } from '#grading/grade.ts';
import { deal } from '#grading/question.ts';
import { folderOf } from '../support/folders.js';
import { PROMTOOL } from '../support/promtool.ts';
import { seeds } from '../support/runs.ts';

test('feedback names the incidents that were missed, and not those that were caught', () => {
  for (const seed of seeds(4)) {
    const { variant } = deal(exercise, seed);
    const clockOnly = grade(variant, { ...variant.reference, waiting: 0 });
    expect(clockOnly.feedback).toMatch(/(traffic and the longer answers|answers and the extra traffic)\./);
    expect(clockOnly.feedback).not.toContain('card');
    expect(clockOnly.details[0].text).toMatch(
      /^Incidents caught: 1 of 3, missing .* \(the goal is every one\)$/,
    );
    expect(grade(variant, { ...variant.reference, clock: 0 }).feedback).toContain('during the slow card.');
  }
});

test('a rule that a server cannot have is named, and a file with no rule is not offered', () => {
  const { variant } = deal(exercise, 1);
  const { files, notes } = variant.exhibit({ ...variant.reference, waiting: 0, clock: 0, preemptions: 1 });
  expect(files.filter(({ text }) => text).map(({ label }) => label)).toEqual(['vLLM', 'SGLang']);
  expect(notes).toEqual(['For TGI, the rule on “Preemptions” is left out, since TGI has no such series.']);
  expect(variant.exhibit({ ...variant.reference, ttft: 1 }).notes.join()).toContain('watches p99 queue time');
  expect(variant.exhibit(variant.reference).notes).toEqual([]);
});

describe.skipIf(!PROMTOOL)('an exported rule, in Prometheus', () => {
  /** Whether the rule is firing after 20 minutes. Each series is a function of the time in seconds. */
  function expectFiring(rule, scrapeSeconds, series, isFiring) {
    const times = Array.from({ length: 1200 / scrapeSeconds + 1 }, (_, i) => i * scrapeSeconds);
    const tests = {
      rule_files: ['rules.yml'],
      // Out of step with the scrapes, as it is in life.
      evaluation_interval: '13s',
      tests: [
        {
          interval: `${scrapeSeconds}s`,
          input_series: Object.entries(series).map(([name, at]) => ({
            series: name,
            values: times.map(at).join(' '),
          })),
          promql_expr_test: [
            {
              expr: 'count(ALERTS{alertstate="firing"}) or vector(0)',
              eval_time: '1190s',
              exp_samples: [{ labels: '{}', value: Number(isFiring) }],
            },
          ],
        },
      ],
    };
    const folder = folderOf({
      'rules.yml': rulesFile([{ forSeconds: 120, ...rule }], 'vllm'),
      'tests.yml': tests,
    });
    const { status, stdout, stderr } = spawnSync(PROMTOOL, ['test', 'rules', join(folder, 'tests.yml')], {
      encoding: 'utf8',
    });
    expect(status, stdout + stderr).toBe(0);
  }

  test.each([15, 30, 60])(
    'fires on a rate with a scrape every %i s, and only over its threshold',
    (scrapeSeconds) => {
      const preemptions = { 'vllm:num_preemptions_total': (seconds) => 2 * seconds };
      expectFiring({ signal: 'preemptions', threshold: 1.9 }, scrapeSeconds, preemptions, true);
      expectFiring({ signal: 'preemptions', threshold: 2.1 }, scrapeSeconds, preemptions, false);
      // Every first token takes from 1 to 5 s, so p99 reads 4.96 s.
      const ttft = Object.fromEntries(
        [
          ['1.0', 0],
          ['5.0', 1],
          ['+Inf', 1],
        ].map(([le, rate]) => [
          `vllm:time_to_first_token_seconds_bucket{le="${le}"}`,
          (seconds) => rate * seconds,
        ]),
      );
      expectFiring({ signal: 'ttft', threshold: 4900 }, scrapeSeconds, ttft, true);
      expectFiring({ signal: 'ttft', threshold: 5000 }, scrapeSeconds, ttft, false);
    },
  );

  test.each([
    ['a busy A100 at its top clock', 1410, 1410, 100, false],
    ['a throttled A100', 1410, 900, 100, true],
    ['an idle A100', 1410, 210, 0, false],
    ['an H100 that has fallen to an A100’s top clock', 1980, 1410, 100, true],
  ])('tells whether %s is throttled', (_, topMhz, nowMhz, utilisation, isFiring) => {
    const card = {
      'DCGM_FI_DEV_SM_CLOCK{UUID="a"}': (seconds) => (seconds < 600 ? topMhz : nowMhz),
      'DCGM_FI_DEV_GPU_UTIL{UUID="a"}': (seconds) => (seconds < 600 ? 100 : utilisation),
    };
    expectFiring({ signal: 'clock', threshold: 0.75 }, 60, card, isFiring);
  });
});

test('the rules that are right for one length of blip are wrong for the others', () => {
  const variants = seeds(9).map((seed) => deal(exercise, seed).variant);
  const answers = new Map(variants.map(({ reference }) => [reference.waitingFor, reference]));
  expect(answers.size).toBe(3);
  for (const variant of variants)
    for (const [waitingFor, answer] of answers)
      expect(grade(variant, answer).status === 'right').toBe(waitingFor === variant.reference.waitingFor);
});
