import type { Symptoms } from '#engine/napkin/diagnosis.ts';
import { formatCount, formatMs, formatNumber, formatPercent } from '#text/format.ts';
import { queueShareOf, type Scrape, timerOf } from './scrape.ts';

type Timer = NonNullable<ReturnType<typeof timerOf>>;

export const describeTimer = ({ p99Is, p99, mean, firstEdgeMs }: Timer): string =>
  // Seconds, not minutes, so that it reads against the edge.
  `${p99Is} ${formatMs(p99Is === 'under' ? firstEdgeMs : p99)}, mean ${mean >= 60_000 ? `${formatNumber(mean / 1000)} s` : formatMs(mean)}`;

/** Chapter 7's questions, in order, on a scrape's own numbers. */
export function triage(scrape: Scrape): string[] {
  const { waiting, running, kvShare, preemptions, timers } = scrape;
  const [queue, ttft, itl, e2e] = [timers.queue, timers.ttft, timers.itl, timers.e2e].map(timerOf);
  if (!e2e && !ttft && !waiting && !running)
    return [
      scrape.isChange
        ? 'No requests finished between the two scrapes.'
        : 'The server has had no requests yet, so there is nothing to judge.',
    ];

  const share = queueShareOf(scrape);
  const isQueued = share === null ? (waiting ?? 0) > (running ?? 0) : share >= 0.25;
  const isFull = (kvShare ?? 0) >= 0.9 || (preemptions ?? 0) > 0;
  const findings: (string | false | null)[] = [
    share === null
      ? `It has no queue timer, so queue cannot be split from inference. ${formatCount(waiting ?? 0, 'request')} waiting and ${formatNumber(running ?? 0)} running ${isQueued ? 'say that it is overloaded' : 'show no queue just now'}.`
      : `Requests spent ${formatPercent(share, 1)} of their time in the queue, so ${isQueued ? 'the queue is the first thing to mend' : share < 0.05 ? 'there is no queue problem' : 'the queue is the smaller part'}.`,
    isQueued &&
      (isFull
        ? 'The cache is full or has preempted, so memory is what keeps requests out.'
        : waiting
          ? 'The cache has room, so look at the batch limit, and then add replicas or shed load.'
          : 'Nothing is waiting at this instant, so it came in bursts. Take two scrapes during one, and compare the batch size with its limit.'),
    queue?.p99Is === 'under' &&
      queue.p99 > 10 * queue.mean &&
      `A dashboard would show a queue p99 of ${formatMs(queue.p99)}. That is only the edge of the first bucket: the mean is ${formatMs(queue.mean)}.`,
    ttft?.p99Is === 'over' &&
      `TTFT is ${describeTimer(ttft)}. Its percentiles stop at the last bucket’s edge.`,
    !isQueued &&
      'If it feels slow, the time is in inference: look at prompt and answer lengths, batch size and precision.',
    itl
      ? itl.p99 > 3 * itl.p50 && 'Gaps have a p99 far above their median, so streams are being stalled.'
      : 'It records no single gaps, so time those at the client if streams stutter.',
    e2e && e2e.count < 100 && `All this rests on ${formatCount(e2e.count, 'request')}.`,
  ];
  return findings.filter((finding) => typeof finding === 'string');
}

/** What the scrape can tell the diagnostic tree. A percentile that is only a bound gives way to the mean. */
export function symptomsIn({ timers, kvShare }: Scrape): Partial<Symptoms> {
  const tail = (timer: Timer | null) =>
    !timer
      ? undefined
      : timer.p99Is === 'about'
        ? timer.p99
        : timer.p99Is === 'over'
          ? Math.max(timer.p99, timer.mean)
          : timer.mean;
  const [queue, ttft, itl] = [timers.queue, timers.ttft, timers.itl].map(timerOf);
  return {
    ttftMs: tail(ttft ?? queue),
    queueMs: tail(queue),
    itlMs: tail(itl),
    itlMedianMs: itl?.p50,
    peakKvPercent: kvShare === null ? undefined : 100 * kvShare,
  };
}
