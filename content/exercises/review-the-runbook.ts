import { formatNumber } from '#text/format.ts';
import { claimReview } from '../claims.ts';

export default claimReview('Review the runbook', [
  ({ pick }) => {
    const opening = `${pick([70, 80, 85, 90, 95, 98])}% of our TGI requests stream, so an alert on status 429 will`;
    return [
      `${opening} catch most refusals.`,
      `${opening} miss most refusals.`,
      'Only non-streaming requests get a 429. A stream has already sent its status, so count error events.',
    ];
  },
  ({ pick }) => {
    const opening = `Our TTFT target is ${pick([300, 400, 500, 600, 750, 800])} ms, so we will alert on`;
    return [
      `${opening} TGI’s own histogram of TTFT.`,
      `${opening} TTFT as our gateway times it.`,
      'TGI has no TTFT series, so it must be timed outside the server.',
    ];
  },
  ({ pick }) => {
    const [retries, rate] = [pick([2, 3, 4]), pick([6, 10, 15])];
    const line = (attempts: number) =>
      `With ${retries} retries each, ${rate} users a second can make at most ${attempts} attempts a second.`;
    return [
      line(rate * pick([1, retries])),
      line(rate * (1 + retries)),
      'When everything fails, each user makes the first attempt and every retry, just when the server is least able to take them.',
    ];
  },
  ({ pick }) => {
    const opening = `A replica starts in ${pick([2, 3, 5])} minutes, so a spike of ${pick([30, 45, 60])} s will be absorbed by`;
    return [
      `${opening} the autoscaler’s new ones.`,
      `${opening} those running, or not at all.`,
      'The spike is over before a new replica has loaded. Only headroom or shedding helps.',
    ];
  },
  ({ pick }) => {
    const [capacity, limit] = [pick([10, 15, 20]), pick([500, 800, 1000])];
    const opening = `We finish ${capacity}/s and clients wait 10 s, so a limit of ${formatNumber(limit)} would turn 429s into`;
    return [
      `${opening} answers.`,
      `${opening} timeouts.`,
      `A limit adds no capacity. With that many inside, each takes ${formatNumber(limit / capacity)} s.`,
    ];
  },
  ({ pick }) => {
    const [server, status] = pick([
      ['vLLM', 400],
      ['TGI', 422],
    ]);
    const opening = `If ${server} answers ${status} to a prompt of ${pick([40, 60, 90, 150])},000 tokens, the client should`;
    return [
      `${opening} back off and send it again.`,
      `${opening} shorten it or report it.`,
      'A prompt that is too long gets 400 from vLLM and 422 from TGI, and will get the same next time.',
    ];
  },
]);
