import { expect, test } from 'vitest';
import { dealDrill } from '#content/drill.ts';
import { DRILL_IDS, loadExercise } from '#content/exercises.ts';
import { CHAPTER_INCIDENTS } from '#content/exercises/read-the-dashboard.ts';
import { diceFor } from '#grading/dice.ts';
import { seeds } from '../support/runs.ts';

test.each(CHAPTER_INCIDENTS)('in chapter 7, only the fix that is said to mend $cause does', (incident) => {
  for (const seed of seeds(2)) {
    const { fixes, tryOut } = dealDrill(incident, diceFor(seed));
    const working = fixes.filter(({ id }) => tryOut(id).checks.every(({ met }) => met));
    expect(working.map(({ id }) => id)).toEqual(
      Object.keys(incident.fixes).filter((id) => incident.fixes[id].works),
    );
  }
});

test('chapter 7’s incidents share no story or list of fixes with a drill', async () => {
  const marksOf = ({ complaint, debrief, fixes }) => [complaint, debrief, Object.keys(fixes).sort().join()];
  const ofDrills = await Promise.all(DRILL_IDS.map(async (id) => marksOf((await loadExercise(id)).drill)));
  expect(CHAPTER_INCIDENTS.flatMap(marksOf).filter((mark) => ofDrills.flat().includes(mark))).toEqual([]);
});
