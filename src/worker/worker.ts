// Runs on the worker thread. The page reaches it only through client.ts.
import { expose } from 'comlink';
import type { Answer } from '#grading/exercise.ts';
import { framesOf, type ParamsOf, type ViewId } from '#views/index.ts';

const JOBS = {
  files: () => import('#views/playground/files.ts'),
  open: () => import('#views/open-file.ts'),
  class: () => import('#views/class/gradebook.ts'),
  challenge: () => import('#views/class/find-challenge.ts'),
  dealer: () => import('#views/class/dealer.ts'),
};
export type Jobs = { [Module in keyof typeof JOBS]: Awaited<ReturnType<(typeof JOBS)[Module]>> };

const feeds = new Map<number, { frames: AsyncGenerator<unknown>; last?: unknown }>();

const dealt = async (exercise: string, seed: number) =>
  (await import('#content/exercises.ts')).dealExercise(exercise, seed);

const api = {
  /** Takes a lock for as long as this worker lives, and names it. */
  holdLock: () =>
    new Promise<string>((held) => {
      const name = crypto.randomUUID();
      void navigator.locks.request(name, () => new Promise(() => held(name)));
    }),

  /** Replaces whatever this feed had asked for, and returns the first frame. */
  start<Id extends ViewId>(feed: number, view: Id, params: ParamsOf<Id>) {
    feeds.set(feed, { frames: framesOf(view, params) });
    return api.next(feed);
  },

  /** `frame` is left out when the view has done more work but has nothing new to show. */
  async next(feed: number): Promise<{ done: boolean; frame?: unknown }> {
    const running = feeds.get(feed);
    const step = await running?.frames.next();
    if (!running || !step || step.done) return { done: true };
    const isNew = step.value !== running.last;
    running.last = step.value;
    return { done: false, frame: isNew ? step.value : undefined };
  },

  /** Runs a one-off job, loading its code on first use. */
  async job(module: keyof typeof JOBS, name: string, ...args: unknown[]): Promise<unknown> {
    return ((await JOBS[module]()) as Record<string, (...given: unknown[]) => unknown>)[name](...args);
  },

  async question(exercise: string, seed: number) {
    return (await dealt(exercise, seed)).question;
  },

  async grade(exercise: string, seed: number, answer: Answer) {
    const [{ grade }, { variant }] = await Promise.all([import('#grading/grade.ts'), dealt(exercise, seed)]);
    return grade(variant, answer);
  },
};

export type WorkerApi = typeof api;

expose(api);
