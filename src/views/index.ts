/**
 * A view turns a figure's controls into the little that it draws. `frames` yields a first answer
 * quickly and then better ones; whoever is pulling may stop after any of them.
 */
export interface View<Params, Frame> {
  opening: Params;
  frames(params: Params): Iterable<Frame> | AsyncIterable<Frame>;
}

const VIEWS = {
  queue: () => import('./queue.ts'),
  lineup: () => import('./lineup.ts'),
  morning: () => import('./morning.ts'),
  knee: () => import('./knee.ts'),
  grid: () => import('./grid.ts'),
  replay: () => import('./replay.ts'),
  waterfall: () => import('./waterfall.ts'),
  roofline: () => import('./roofline.ts'),
  levels: () => import('./levels.ts'),
  distribution: () => import('./distribution.ts'),
  reruns: () => import('./reruns.ts'),
  loops: () => import('./loops.ts'),
  goodput: () => import('./goodput.ts'),
  memory: () => import('./memory.ts'),
  batching: () => import('./batching.ts'),
  pressure: () => import('./pressure.ts'),
  tradeoff: () => import('./tradeoff.ts'),
  frontier: () => import('./frontier.ts'),
  bytes: () => import('./bytes.ts'),
  drafts: () => import('./drafts.ts'),
  prefix: () => import('./prefix.ts'),
  budget: () => import('./budget.ts'),
  stall: () => import('./stall.ts'),
  levers: () => import('./levers.ts'),
  dashboards: () => import('./dashboards.ts'),
  metrics: () => import('./metrics.ts'),
  buckets: () => import('./buckets.ts'),
  shedding: () => import('./shedding.ts'),
  storm: () => import('./storm.ts'),
  autoscalers: () => import('./autoscalers.ts'),
  headroom: () => import('./headroom.ts'),
  utilisations: () => import('./utilisations.ts'),
  throttle: () => import('./throttle.ts'),
  explore: () => import('./playground/explore.ts'),
  sweep: () => import('./playground/sweep.ts'),
  plan: () => import('./playground/plan.ts'),
  practice: () => import('./practice.ts'),
};

export type ViewId = keyof typeof VIEWS;
type Module<Id extends ViewId> = Awaited<ReturnType<(typeof VIEWS)[Id]>>;
type Yielded<Frames> =
  Frames extends Generator<infer Frame> ? Frame : Frames extends AsyncGenerator<infer Frame> ? Frame : never;
export type ParamsOf<Id extends ViewId> = Parameters<Module<Id>['frames']>[0];
export type FrameOf<Id extends ViewId> = Yielded<ReturnType<Module<Id>['frames']>>;

/** A frame with the controls that it answers. As a widget's props, it is the opening state. */
export interface Shown<Id extends ViewId> {
  params: ParamsOf<Id>;
  frame: FrameOf<Id>;
}

export async function loadView<Id extends ViewId>(id: Id) {
  return (await VIEWS[id]()) as unknown as View<ParamsOf<Id>, FrameOf<Id>>;
}

export async function* framesOf<Id extends ViewId>(
  id: Id,
  params: ParamsOf<Id>,
): AsyncGenerator<FrameOf<Id>> {
  yield* (await loadView(id)).frames(params);
}

/** A view run to its last frame, for the build and the tests. */
export async function settle<Id extends ViewId>(
  id: Id,
  changes: Partial<ParamsOf<Id>> = {},
): Promise<Shown<Id>> {
  const params = { ...(await loadView(id)).opening, ...changes };
  let last: FrameOf<Id> | undefined;
  for await (const frame of framesOf(id, params)) last = frame;
  return { params, frame: last! };
}
