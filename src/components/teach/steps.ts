import { SLIDE_IDS, type SlideId } from '#content/workshops.ts';
import type { WorkshopPlan } from './workshop-plans.ts';

/** One press of the clicker. `screen` counts a question and its reveal as one. */
export type Step = { screen: number; block?: WorkshopPlan['blocks'][number] } & (
  { kind: 'ask' | 'reveal'; view: SlideId } | { kind: 'activity'; view?: undefined }
);

/** Each block's figures, and then what the room does. Without a plan, every figure. */
export function stepsOf(plan?: WorkshopPlan): Step[] {
  const screens: Pick<Step, 'view' | 'block'>[] =
    plan?.blocks.flatMap((block) => [
      ...block.slides.map((view) => ({ view, block })),
      ...(block.tasks.length > 0 || block.slides.length === 0 ? [{ block }] : []),
    ]) ?? SLIDE_IDS.map((view) => ({ view }));
  return screens.flatMap(({ view, block }, screen): Step[] =>
    view
      ? (['ask', 'reveal'] as const).map((kind) => ({ kind, view, block, screen }))
      : [{ kind: 'activity', block, screen }],
  );
}
