import { capacityPerSecond } from '#engine/napkin/queueing.ts';
import { formatFigure, formatNumber } from '#text/format.ts';
import { botServiceMs } from '../bot-scenarios.ts';
import { claimReview } from '../claims.ts';

const capacityOf = (slots: number) => capacityPerSecond(slots, botServiceMs());

export default claimReview('Review the post-mortem', [
  ({ pick }) => {
    const [slots, rate] = [pick([2, 3, 4]), pick([6, 8, 10])];
    const opening = `At ${rate}/s on ${slots} slots of 812 ms, p99`;
    return [
      `${opening} rises a few times over and then settles there.`,
      `${opening} goes on climbing for as long as the load lasts.`,
      `Past capacity there is no steady p99: here the wait grows by ${formatFigure(rate / capacityOf(slots) - 1)} s every second.`,
    ];
  },
  ({ pick }) => {
    const [slots, seconds] = [pick([8, 12, 16]), pick([0.8, 1.6])];
    const line = (rate: number) =>
      `With ${slots} slots and ${seconds} s a request, we could not have kept up with ${formatNumber(rate)}/s.`;
    return [
      line((0.6 * slots) / seconds),
      line((1.3 * slots) / seconds),
      `Capacity is ${slots} ÷ ${seconds} = ${formatFigure(slots / seconds)} a second.`,
    ];
  },
  ({ pick }) => {
    const slots = pick([2, 3, 4, 5, 6, 7]);
    const opening = `${slots} slots finish ${formatFigure(capacityOf(slots))} a second, so random arrivals at ${formatFigure(1.2 * slots)}/s`;
    return [
      `${opening} will hardly ever wait.`,
      `${opening} will often have to wait.`,
      'Random arrivals clump. Only evenly spaced ones lose their tail as soon as capacity passes load.',
    ];
  },
  ({ pick }) => {
    const [slots, speed] = [pick([2, 4, 8]), pick([2, 3])];
    const opening = `We are held to ${slots} slots, so a GPU that is ${speed} times as fast`;
    return [
      `${opening} cannot raise our capacity.`,
      `${opening} gives ${speed} times the capacity.`,
      'Capacity is slots ÷ service time. A faster GPU helps, by exactly that ratio.',
    ];
  },
  ({ pick }) => {
    const [minutes, excess] = [pick([10, 20, 30]), pick([2, 3, 4])];
    const line = (clearing: number) =>
      `We ran ${excess}/s over capacity for ${minutes} minutes, then 1/s under, so the line took ${clearing} more to clear.`;
    return [
      line(Math.round(minutes / excess)),
      line(minutes * excess),
      `A backlog drains only at capacity minus load, so this one took ${excess} times as long to clear as to build.`,
    ];
  },
  ({ pick }) => {
    const [rate, seconds] = [pick([12, 24, 36]), pick([2, 3, 4])];
    const line = (count: number) =>
      `At a steady ${rate}/s and a mean latency of ${seconds} s, about ${count} requests were in flight.`;
    return [
      line(rate / seconds),
      line(rate * seconds),
      'By Little’s law, the number inside is the rate multiplied by the time inside.',
    ];
  },
]);
