import { GPUS } from '#engine/hardware/gpus.ts';
import { readMs } from '#engine/napkin/floors.ts';
import { formatMs, formatNumber } from '#text/format.ts';
import { claimReview } from '../claims.ts';

export default claimReview('Review the tuning plan', [
  ({ pick }) => {
    const opening = `Streams stall, and TTFT is a healthy ${pick([180, 240, 320])} ms, so our chunk of ${formatNumber(pick([4096, 8192]))}`;
    return [
      `${opening} cannot be the cause.`,
      `${opening} may well be too large.`,
      'Decodes wait for the prefill that shares their step. A large chunk is good for TTFT and bad for ITL.',
    ];
  },
  ({ pick }) => {
    const opening = `About ${pick([60, 80, 100])} requests run at once, so a batch limit of ${pick([16, 24, 32])} would cost us`;
    return [
      `${opening} nothing at all.`,
      `${opening} some capacity.`,
      'A cap that binds costs no accuracy, but fewer requests finish each second, and the rest wait.',
    ];
  },
  ({ pick }) => {
    const opening = `On our A100 p99 ITL is ${pick([90, 120, 160])} ms and the median is ${pick([18, 21, 24])}, so we will first try`;
    return [
      `${opening} int4 weights.`,
      `${opening} a smaller chunk.`,
      `Reading the whole of an A100’s memory takes ${formatMs(readMs(1e9 * GPUS.a100.reportedGb, GPUS.a100))}. A gap of twice that suggests a prefill in the step.`,
    ];
  },
  ({ pick }) => {
    const opening = `An fp8 cache frees ${pick([8, 12, 15, 18, 20, 24])} GB and leaves the weights alone, so`;
    return [
      `${opening} our answers cannot change.`,
      `${opening} we will evaluate it and see.`,
      'Attention then works on rounded keys and values, so outputs can change.',
    ];
  },
  ({ pick }) => {
    const running = pick([20, 30, 40, 50, 60, 80]);
    const opening = `With ${running} streams running, a long prefill that shares their step stalls`;
    return [
      `${opening} an unlucky one or two.`,
      `${opening} every one of the ${running}.`,
      'It is few of the gaps but many of the users, since the whole batch shares the step.',
    ];
  },
  ({ pick }) => {
    const opening = `No more than ${pick([20, 30, 45])} ever run at once, so cutting the limit from 256 to ${pick([64, 96, 128])} will`;
    return [
      `${opening} shorten our steps.`,
      `${opening} change nothing.`,
      'A limit on the batch does nothing unless the batch reaches it.',
    ];
  },
]);
