import { DRILL_IDS, loadExercise } from '#content/exercises.ts';
import { chaptersInOrder } from './chapters.ts';
import { href } from './href.ts';

/** Every chapter with its exercises, and then the drills, as plain data. */
export async function catalogue() {
  const describe = (ids: string[]) =>
    Promise.all(ids.map(async (id) => loadExercise(id).then(({ title, rubric }) => ({ id, title, rubric }))));
  const chapters = (await chaptersInOrder()).map(({ entry, title, url, exercises }) => ({
    slug: entry.id,
    title,
    url,
    exercises,
  }));
  const sections = [
    ...chapters,
    { slug: 'incidents', title: 'Incident drills', url: href('/incidents/'), exercises: DRILL_IDS },
  ];
  return Promise.all(
    sections.map(async (section) => ({ ...section, exercises: await describe(section.exercises) })),
  );
}

export type Catalogue = Awaited<ReturnType<typeof catalogue>>;
