import { expect, test } from 'vitest';
import { parseScenario } from '#engine/scenario.ts';
import { FIELDS, inFormWords } from '#views/playground/fields.ts';
import { mergeEdits } from '#views/playground/merge-edits.ts';
import { PRESET_LABS } from '#views/playground/presets.ts';

const { scenario } = PRESET_LABS['The support bot'];

test('a bad number in any field is reported under that field’s label', () => {
  const everything = FIELDS.filter(({ type }) => type === 'flag').reduce(
    (each, field) => field.set(each, true),
    scenario,
  );
  for (const field of FIELDS.filter(
    ({ options, type, applies }) => !options && type !== 'flag' && applies(everything),
  )) {
    let message = '';
    try {
      parseScenario(field.set(everything, -1));
    } catch (error) {
      message = inFormWords(error.message);
    }
    expect(message).toContain(`“${field.label}” must be`);
  }
});

test('a new model or GPU drops what was measured or quoted for the old one, and nothing else does', () => {
  const measured = {
    efficiency: { layerUs: 5 },
    kvTokens: 9000,
    dollarsPerGpuHour: 1,
    maxContextTokens: 5000,
  };
  const keptAfter = (id, value) => {
    const { server } = FIELDS.find((field) => field.id === id).set(
      { ...scenario, server: { ...scenario.server, ...measured } },
      value,
    );
    return Object.keys(measured).filter((name) => name in server);
  };
  expect(keptAfter('server.gpu', 'b200')).toEqual(['maxContextTokens']);
  expect(keptAfter('server.model', 'mistral-7b')).toEqual(['dollarsPerGpuHour']);
  expect(keptAfter('server.gpu', 'h100')).toEqual(Object.keys(measured));
  expect(keptAfter('server.replicas', 2)).toEqual(Object.keys(measured));
});

test('edits to the JSON are made on top of the form’s: changed, added and removed fields alike', () => {
  const base = { a: { x: 1, y: 2, z: 3 }, list: [1] };
  const edited = { a: { x: 9, y: 2 }, list: [1], added: true };
  const current = { a: { x: 1, y: 5, z: 3, w: 7 }, list: [1, 2] };
  expect(mergeEdits(base, edited, current)).toEqual({ a: { x: 9, y: 5, w: 7 }, list: [1, 2], added: true });
  expect(
    mergeEdits({ kind: 'open', rate: 1 }, { kind: 'closed' }, { kind: 'open', rate: 1, gapCv: 2 }),
  ).toEqual({ kind: 'closed' });
});
