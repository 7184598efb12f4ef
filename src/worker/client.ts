// Runs on the page's thread, and owns the one worker.
import { type Remote, wrap } from 'comlink';
import type { FrameOf, ParamsOf, Shown, ViewId } from '#views/index.ts';
import type { WorkerApi } from './worker.ts';

let connection: { api: Remote<WorkerApi>; pending: Set<(error: Error) => void> } | undefined;

const STOPPED = new Error('The simulator stopped. Try again, or reload the page.');

function connect() {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const api = wrap<WorkerApi>(worker);
  const pending = new Set<(error: Error) => void>();
  const stop = (worker.onerror = () => {
    worker.terminate();
    if (connection?.api === api) connection = undefined;
    pending.forEach((reject) => reject(STOPPED));
  });
  // A killed worker fires no event, but its lock comes free. Plain HTTP has no locks.
  if (navigator.locks) void api.holdLock().then((name) => navigator.locks.request(name, stop));
  return { api, pending };
}

/** For styles, tests and the benchmark. */
const showActivity = ({ size }: Set<unknown>) =>
  document.documentElement.toggleAttribute('data-simulating', size > 0);

/** Starts the worker on first use. If it fails, the call is rejected and the next starts another. */
export function callWorker<T>(call: (api: Remote<WorkerApi>) => Promise<T>): Promise<T> {
  const { api, pending } = (connection ??= connect());
  return new Promise<T>((resolve, reject) => {
    pending.add(reject);
    showActivity(pending);
    call(api)
      .then(resolve, reject)
      .finally(() => {
        pending.delete(reject);
        showActivity(pending);
      });
  });
}

interface Listener<Id extends ViewId> {
  onFrame(shown: Shown<Id>): void;
  onError(error: Error): void;
}

let feedsOpened = 0;

/**
 * Feeds one figure. At most one call is in flight, and when it returns the newest request
 * wins, so a dragged slider never builds a queue of its own.
 */
export function openFeed<Id extends ViewId>(view: Id) {
  const feed = feedsOpened++;
  let newest: [ParamsOf<Id>, Listener<Id>] | undefined;
  let busy = false;

  async function pull(params: ParamsOf<Id>, { onFrame }: Listener<Id>) {
    let step = await callWorker((api) => api.start(feed, view, params));
    while (!step.done) {
      if (step.frame !== undefined) onFrame({ params, frame: step.frame as FrameOf<Id> });
      if (newest) return;
      step = await callWorker((api) => api.next(feed));
    }
  }

  async function request(params: ParamsOf<Id>, listener: Listener<Id>): Promise<void> {
    newest = [params, listener];
    if (busy) return;
    busy = true;
    while (newest) {
      const taken = newest;
      newest = undefined;
      await pull(...taken)
        .catch((error) => (error === STOPPED ? pull(...taken) : Promise.reject(error)))
        .catch(taken[1].onError);
    }
    busy = false;
  }

  return {
    request,
    /** Loads and runs the view once, unseen, so that the reader's first move is as quick as the rest. */
    warm: (params: ParamsOf<Id>): void => void request(params, { onFrame() {}, onError() {} }),
  };
}
