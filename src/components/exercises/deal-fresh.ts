import type { Place } from '#progress/history.ts';
import { sittingAt } from '#progress/sitting.ts';
import { jobsOf } from '#worker/jobs.ts';
import { progressStore } from '../progress/use-progress.ts';

export const sittingFor = (place: Place) => sittingAt(progressStore, jobsOf('dealer'), place);

/** Puts a question that the learner has not seen in front of them, and returns its seed. */
export const dealFresh = (place: Place, from?: number): Promise<number> => sittingFor(place).deal(from);
