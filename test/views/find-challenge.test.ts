import { expect, test } from 'vitest';
import { findChallenge } from '#views/class/find-challenge.ts';
import { PRESET_LABS } from '#views/playground/presets.ts';
import { assignmentOf, begun, totalsOf } from '../support/learner.ts';

const { scenario } = PRESET_LABS['The support bot'];

test('a check stops at the step where it is cancelled', async () => {
  const shares = [];
  expect(await findChallenge(scenario, async (share) => shares.push(share) < 2)).toBeUndefined();
  expect(shares).toHaveLength(2);
});

test('a team’s solution earns nothing in any assignment of that exercise, and costs nothing in another’s', async () => {
  const challenge = await findChallenge(scenario, () => true);
  const own = { ...assignmentOf(), challenge };
  const first = begun(own, 'Ana');
  await (await first.open()).reveal();
  const bestOn = async (assignment) => {
    const learner = begun(assignment, 'Ana', first);
    const card = await learner.open();
    await card.answer(card.variant.reference);
    return (await totalsOf(learner.handIn()))[0][2];
  };
  const other = { ...challenge, scenario: { ...challenge.scenario, seed: 9 } };
  expect([
    await bestOn(own),
    await bestOn({ ...own, title: 'Week 2' }),
    await bestOn({ ...own, challenge: other }),
  ]).toEqual([0, 0, 1]);
});
