import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { launchCommand } from '#advice/launch/launch-command.ts';
import { parseScenario } from '#engine/scenario.ts';
import { simulate } from '#engine/simulate.ts';
import { summarize } from '#engine/stats/summary.ts';
import { toCsv } from '#text/csv.ts';
import { fromFragment, toFragment } from '#text/share-link.ts';
import { settle } from '#views/index.ts';
import { FIELDS } from '#views/playground/fields.ts';
import { open } from '#views/open-file.ts';
import { calibrateTo, fittedFragment, requestsCsv } from '#views/playground/files.ts';
import { PRESET_LABS } from '#views/playground/presets.ts';
import { markdownOf } from '#views/playground/markdown.ts';
import { expectNear } from '../support/runs.ts';

const [lab] = Object.values(PRESET_LABS);
const upload = (text) => open(new File([text], 'file'));

test('every preset runs, and every field of the form names a real one', async () => {
  for (const each of Object.values(PRESET_LABS))
    expect((await settle('explore', { lab: each })).frame.verdict).toMatch(/^It (meets|misses|is too close)/);
  const everything = FIELDS.filter(({ type }) => type === 'flag').reduce(
    (scenario, field) => field.set(scenario, true),
    PRESET_LABS['The support bot'].scenario,
  );
  const filled = parseScenario(everything);
  for (const field of FIELDS.filter(({ applies }) => applies(everything))) {
    const value =
      field.options?.[0][0] ?? field.get(filled) ?? (field.id === 'clients.retryBudget' ? 0.1 : 4096);
    expect(() => parseScenario(field.set(everything, value)), field.id).not.toThrow();
  }
});

test('every figure’s scenario survives its link to the playground', async () => {
  for (const name of readdirSync('content/chapters').filter((file) => file.endsWith('.facts.ts'))) {
    const { figures } = await import(`../../content/chapters/${name.slice(0, -3)}.ts`);
    for (const { frame } of Object.values(figures).filter((figure) => figure.frame)) {
      const { scenario } = frame.fixed ?? frame;
      expect(parseScenario(fromFragment(toFragment(scenario)))).toEqual(scenario);
    }
  }
});

test('a link holds any text, and one that is cut or altered is refused', () => {
  const fragment = toFragment({ name: 'Zoë <b>&#' });
  expect(fromFragment(fragment)).toEqual({ name: 'Zoë <b>&#' });
  for (const damaged of [fragment.slice(0, -9), fragment.replace('eyJ', 'eyK')])
    expect(() => fromFragment(damaged)).toThrow('damaged');
});

test('a long trace is never cut to fit a link, and its fitted stand-in says what it is', async () => {
  const csv = await requestsCsv(lab);
  const traced = {
    scenario: { ...lab.scenario, traffic: { kind: 'trace', requests: [[0, 1, 1]] } },
    trace: (await upload(csv)).trace,
  };
  const [original, replayed] = await Promise.all(
    [lab, traced].map(async (each) => (await settle('explore', { lab: each })).frame),
  );
  expect(replayed.fragment).toBeNull();
  expectNear(replayed.summary.e2eMs.p99, original.summary.e2eMs.p99, 1e-6);
  const fitted = fromFragment(await fittedFragment(traced));
  expect(fitted.note).toContain('not the trace');
  expectNear(fitted.traffic.rate, 10, 0.05);
});

test('calibration to a server that is a third slower finds the third', async () => {
  const lines = [4, 32].map((concurrency) => {
    const { tpotMs } = summarize(
      simulate(
        parseScenario({
          traffic: { kind: 'closed', concurrency, requests: 100, promptTokens: 500, outputTokens: 100 },
          server: lab.scenario.server,
        }),
      ),
    );
    return JSON.stringify({
      completed: 100,
      max_concurrency: concurrency,
      total_input_tokens: 50_000,
      total_output_tokens: 10_000,
      mean_ttft_ms: 1,
      mean_tpot_ms: 1.33 * tpotMs.mean,
    });
  });
  const { factor, runs } = await calibrateTo(
    lab.scenario.server,
    (await upload(lines.join('\n'))).measurements,
  );
  expectNear(factor, 1.33, 0.005);
  for (const { afterMs, measuredMs } of runs) expectNear(afterMs, measuredMs, 0.005);
});

test('the reader’s words reach no command, and stay words in Markdown and CSV', () => {
  const model = {
    name: '$(reboot)',
    layers: 2,
    hiddenSize: 64,
    heads: 2,
    intermediateSize: 64,
    vocabulary: 100,
  };
  const scenario = parseScenario({
    ...lab.scenario,
    server: { ...lab.scenario.server, model, gpuCount: 2, kvCache: 'fp8' },
  });
  expect(launchCommand(scenario, 'vllm').replace(/\s*\\\n\s*/g, ' ')).toBe(
    'vllm serve YOUR_MODEL --tensor-parallel-size 2 --kv-cache-dtype fp8 --max-model-len auto --max-num-seqs 256 --max-num-batched-tokens 2048 --gpu-memory-utilization 0.92',
  );
  expect(markdownOf('<b>|', ['x'], [['a']], null)).toContain('\\<b\\>\\|');
  expect(toCsv([['=SUM(A1)\nx', 5]])).toBe(`\ufeff"'=SUM(A1)\nx",5\r\n`);
});
