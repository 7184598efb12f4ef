import { claimReview } from '../claims.ts';

export default claimReview('Review the benchmark report', [
  ({ pick }) => {
    const count = pick([150, 200, 250, 300, 350, 400]);
    const line = (figure: string) =>
      `We sent ${count} requests in our one run, which is enough for a fair idea of ${figure}.`;
    return [
      line('the p99'),
      line('the median'),
      'Half of the requests lie beyond the median, and only one in a hundred beyond p99. Even 1,000 leave ten.',
    ];
  },
  ({ pick }) => {
    const [queue, inference] = [pick([4, 6, 8]), pick([11, 14, 18])];
    const line = (figure: string) =>
      `The ${figure} is ${queue} s for the queue and ${inference} s for inference, so it is ${queue + inference} s for the two together.`;
    return [
      line('p99'),
      line('mean'),
      'Means add, and percentiles do not. The requests that waited longest are seldom the ones that ran longest.',
    ];
  },
  ({ pick }) => {
    const [fast, slow] = [pick([1, 2, 3]), pick([7, 9, 13])];
    const line = (figure: string) =>
      `Two equally busy servers have ${figure} of ${fast} s and ${slow} s, so overall it is ${(fast + slow) / 2} s.`;
    return [
      line('p99s'),
      line('means'),
      'Means of equal groups average, and percentiles do not. A pooled p99 depends on the whole of both distributions.',
    ];
  },
  ({ pick }) => {
    const clients = pick([4, 6, 8, 12, 16, 32]);
    const opening = `With ${clients} clients in a loop p99 stayed under 2 s, so`;
    return [
      `${opening} real users will not have to queue.`,
      `${opening} it can serve ${clients} at once in that time.`,
      'A closed loop shows one level of concurrency. It sends less when the server slows, so it cannot show the queue that real arrivals would build.',
    ];
  },
  ({ pick }) => {
    const opening = `Two tools give p99 ITLs of ${pick([28, 34, 41])} ms and ${pick([95, 120, 140])} ms for one run, so`;
    return [
      `${opening} one of them must have a bug.`,
      `${opening} they may define it differently.`,
      'Some tools give the name ITL to what others call TPOT, and a mean hides stalls.',
    ];
  },
  ({ pick }) => {
    const opening = `${pick([2, 3, 5])}% of requests timed out and the rest took under ${pick([2, 3, 4])} s, so`;
    return [
      `${opening} our p99 is under that too.`,
      `${opening} our p99 is past the timeout.`,
      'A request that timed out is among the slowest. With more than 1% of them, p99 is one of them.',
    ];
  },
]);
