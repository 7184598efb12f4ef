import type { Symptoms } from '#engine/napkin/diagnosis.ts';
import { formatCount, formatMs, formatNumber, formatPercent } from '#text/format.ts';
import { queueShareOf, type Scrape, type Timer, timerOf } from './scrape.ts';

// Seconds, not minutes, so that it reads against the edge.
const meanOf = ({ mean }: Timer) => (mean >= 60_000 ? `${formatNumber(mean / 1000)} s` : formatMs(mean));

export const describeTimer = (timer: Timer): string =>
  timer.p99 === null
    ? `no buckets, mean ${meanOf(timer)}`
    : `${timer.p99Is} ${formatMs(timer.p99Is === 'under' ? timer.firstEdgeMs : timer.p99)}, mean ${meanOf(timer)}`;

/** Whether the queue is the problem, with the evidence. Null if the scrape cannot tell. */
function queueFinding(scrape: Scrape): { isQueued: boolean | null; words: string } {
  const { waiting, running } = scrape;
  const share = queueShareOf(scrape);
  if (share !== null) {
    const isQueued = share >= 0.25;
    const meaning = isQueued
      ? 'the queue is the first thing to mend'
      : share < 0.05
        ? 'there is no queue problem'
        : 'the queue is the smaller part';
    return {
      isQueued,
      words: `Requests spent ${formatPercent(share, 1)} of their time in the queue, so ${meaning}.`,
    };
  }
  const noSplit = 'It lacks the timers that split queue from inference.';
  if (waiting === null)
    return { isQueued: null, words: `${noSplit} It has no count of waiting requests either.` };
  // By Little's law the two gauges split the time as the timers would.
  const isQueued = waiting > 0 && waiting >= (running ?? 0) / 3;
  const meaning = isQueued ? 'it is overloaded' : waiting > 0 ? 'the queue is short' : 'there is no queue';
  const gauges = `${formatCount(waiting, 'request')} waiting${running === null ? '' : ` and ${formatNumber(running)} running`}`;
  return { isQueued, words: `${noSplit} With ${gauges}, ${meaning} just now.` };
}

function whyQueued({ kvShare, preemptions, waiting }: Scrape): string {
  if ((kvShare ?? 0) >= 0.9 || preemptions)
    return 'The cache is full or has preempted, so memory is what keeps requests out.';
  if (waiting === 0)
    return 'Nothing is waiting at this instant, so it came in bursts. Take two scrapes during one, and compare the batch size with its limit.';
  return kvShare === null
    ? 'It does not say how full the cache is, so memory or the batch limit may be what keeps requests out.'
    : 'The cache has room, so look at the batch limit, and then add replicas or shed load.';
}

/** Chapter 7's questions, in order, on a scrape's own numbers. */
export function triage(scrape: Scrape): string[] {
  const { requests, waiting, running, preemptions, schedulers, timers } = scrape;
  const [queue, ttft, itl] = [timers.queue, timers.ttft, timers.itl].map(timerOf);
  if (requests === 0 && !ttft && !waiting && !running)
    return [
      scrape.isChange
        ? 'No requests finished between the two scrapes.'
        : 'The server has had no requests yet, so there is nothing to judge.',
    ];

  const { isQueued, words } = queueFinding(scrape);
  const findings = [
    words,
    isQueued && whyQueued(scrape),
    preemptions &&
      `It counts ${formatCount(preemptions, 'preemption')}${requests ? ` in ${formatCount(requests, 'request')}` : ''}, so the cache has been full at times.`,
    queue?.p99Is === 'under' &&
      queue.p99 > 10 * queue.mean &&
      `A dashboard would show a queue p99 of ${formatMs(queue.p99)}. That is only the edge of the first bucket: the mean is ${formatMs(queue.mean)}.`,
    ttft?.p99Is === 'over' &&
      `TTFT is ${describeTimer(ttft)}. Its percentiles stop at the last bucket’s edge.`,
    isQueued === false &&
      'If it feels slow, the time is in inference: look at prompt and answer lengths, batch size and precision.',
    itl && itl.p99 !== null
      ? itl.p99 > 3 * itl.p50 && 'Gaps have a p99 far above their median, so streams are being stalled.'
      : 'It has no buckets of single gaps, so time those at the client if streams stutter.',
    schedulers > 1 &&
      `Requests are added up over ${formatCount(schedulers, 'scheduler')}, and the cache is the fullest one’s.`,
    requests && requests < 100 && `All this rests on ${formatCount(requests, 'request')}.`,
  ];
  return findings.filter((finding) => typeof finding === 'string');
}

/** A percentile that is only a bound gives way to the mean. With no buckets there is no tail to give. */
function tailOf(timer: Timer | null): number | undefined {
  if (!timer || timer.p99 === null) return undefined;
  return { about: timer.p99, over: Math.max(timer.p99, timer.mean), under: timer.mean }[timer.p99Is];
}

/** What the scrape can tell the diagnostic tree. */
export function symptomsIn({ timers, kvShare }: Scrape): Partial<Symptoms> {
  const [queue, ttft, itl] = [timers.queue, timers.ttft, timers.itl].map(timerOf);
  const [ttftMs, queueMs, itlMs] = [ttft, queue, itl].map(tailOf);
  // Two histograms have different edges, so their estimates can cross where the true values cannot.
  const atMost = (ms: number | null | undefined, most = Infinity) =>
    typeof ms === 'number' ? Math.min(ms, most) : undefined;
  return {
    ttftMs,
    queueMs: atMost(queueMs, ttftMs),
    itlMs,
    itlMedianMs: atMost(itl?.p50, itlMs),
    peakKvPercent: kvShare === null ? undefined : 100 * kvShare,
  };
}
