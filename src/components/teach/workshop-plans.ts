import { sum } from 'd3-array';
import { WORKSHOPS } from '#content/workshops.ts';
import { toFragment } from '#text/share-link.ts';
import { ASSIGNMENT_VERSION } from '#views/class/assignment.ts';
import { catalogue } from '../layout/catalogue.ts';
import { href } from '../layout/href.ts';

export const exerciseTitles = async (): Promise<Record<string, string>> =>
  Object.fromEntries([
    ...(await catalogue()).flatMap(({ exercises }) => exercises.map(({ id, title }) => [id, title])),
    ['team', 'Your team’s own system'],
  ]);

/** Each plan with its timetable and its ready assignment, as plain data. */
export async function workshopPlans() {
  const titles = await exerciseTitles();
  function titleOf(id: string): string {
    if (!titles[id])
      throw new Error(`content/workshops.ts names the exercise "${id}", which no chapter has: fix the id`);
    return titles[id];
  }
  return WORKSHOPS.map((blocks) => {
    const minutesBefore = (count: number) => sum(blocks.slice(0, count), (block) => block.minutes);
    const minutes = minutesBefore(blocks.length);
    const assignment = {
      version: ASSIGNMENT_VERSION,
      title: `The ${minutes}-minute workshop`,
      chapters: [],
      exercises: blocks.flatMap(({ exercises = [] }) => exercises),
    };
    return {
      minutes,
      assignmentUrl: href('/assignment/') + toFragment(assignment),
      blocks: blocks.map(({ title, slides = [], exercises = [] }, i) => ({
        title,
        from: minutesBefore(i),
        to: minutesBefore(i + 1),
        slides,
        tasks: exercises.map(titleOf),
      })),
    };
  });
}

export type WorkshopPlan = Awaited<ReturnType<typeof workshopPlans>>[number];
