import { InputError } from '#text/input-error.ts';
import type { Scrape } from './scrape.ts';

const MARKS = {
  cacheTokens: 'their caches differ in size',
  models: 'they serve different models',
  startedSeconds: 'their processes started at different times',
};

const mismatch = (reason: string) =>
  new InputError(
    `This scrape and the one before it are not from one unbroken run of one server, so there is no change to show: ${reason}.`,
  );

const progressOf = ({ requests, timers }: Scrape) => [requests ?? 0, timers.ttft?.counts.at(-1) ?? 0];

/** In either order. The gauges are the later one's. */
export function changeBetween(...pair: [Scrape, Scrape]): Scrape {
  const [[finishedA, startedA], [finishedB, startedB]] = pair.map(progressOf);
  const [earlier, later] = (finishedA - finishedB || startedA - startedB) > 0 ? pair.toReversed() : pair;
  if (earlier.server !== later.server) throw mismatch('they are different kinds of server');
  for (const [mark, reason] of Object.entries(MARKS) as [keyof typeof MARKS, string][]) {
    const [before, now] = [earlier.marks[mark], later.marks[mark]];
    if (before !== null && now !== null && before !== now) throw mismatch(reason);
  }
  function rise(now: number, before: number): number {
    if (now < before) throw mismatch('one counter rises while another falls');
    return now - before;
  }
  // A server with no requests yet may not list a series. Otherwise what one scrape lacks has no change.
  const unlisted = earlier.requests ? null : 0;
  function counted(name: 'requests' | 'preemptions') {
    const [now, before] = [later[name], earlier[name] ?? unlisted];
    return now === null || before === null ? null : rise(now, before);
  }
  const timers = Object.entries(later.timers).flatMap(([timer, now]) => {
    const before = earlier.timers[timer as keyof Scrape['timers']];
    if (!before) return unlisted === null ? [] : [[timer, now]];
    if (String(before.edges) !== String(now.edges)) throw mismatch('their buckets differ');
    const counts = now.counts.map((count, i) => rise(count, before.counts[i]));
    counts.forEach((count, i) => rise(count, counts[i - 1] ?? 0));
    return [[timer, { edges: now.edges, counts, seconds: rise(now.seconds, before.seconds) }]];
  });
  return {
    ...later,
    isChange: true,
    timers: Object.fromEntries(timers),
    requests: counted('requests'),
    preemptions: counted('preemptions'),
  };
}
