import { claimReview } from '../claims.ts';

export default claimReview('Review the dashboard', [
  ({ pick }) => {
    const [freezeMs, tokens] = [pick([400, 500, 800]), pick([200, 400])];
    const line = (ms: number) =>
      `A freeze of ${freezeMs} ms in a ${tokens}-token answer adds about ${ms} ms to TGI’s mean time per token.`;
    return [
      line(freezeMs),
      line(freezeMs / tokens),
      'That series is one average for each request, which hides a freeze. Time single gaps at the client.',
    ];
  },
  ({ pick }) => {
    const opening = `Request duration on the server averages ${pick([2, 3, 4, 5, 6, 8])} s, so`;
    return [
      `${opening} that is just what our clients experience.`,
      `${opening} our clients wait at least about that long.`,
      'The server’s timer leaves out the network, retries and failures.',
    ];
  },
  ({ pick }) => {
    const opening = `TGI has ${pick([60, 85, 110])} waiting and a batch of ${pick([6, 9, 12])}, so we will`;
    return [
      `${opening} lower \`waiting_served_ratio\` to let more in.`,
      `${opening} see what \`max_new_tokens\` is reserving.`,
      'With chunking on, as it is by default, TGI ignores `waiting_served_ratio`. Reserved memory is what keeps requests out.',
    ];
  },
  ({ pick }) => {
    const opening = `Our alert on \`vllm:gpu_cache_usage_perc\` has been silent for ${pick([2, 3, 4, 6, 8, 10])} weeks, so`;
    return [
      `${opening} the cache is fine.`,
      `${opening} it may be broken.`,
      'That series is now `vllm:kv_cache_usage_perc`, and an alert on a missing series is silent.',
    ];
  },
  ({ pick }) => {
    const opening = `The batch grew from ${pick([10, 20, 30])} to ${pick([90, 120, 160])} with nobody waiting, so`;
    return [
      `${opening} latency cannot have changed.`,
      `${opening} ITL has probably risen already.`,
      'A growing batch slows every request, well before any queue forms.',
    ];
  },
  ({ pick }) => {
    const opening = `The container is held at its limit of ${pick([0.5, 1, 1.5])} CPU while the GPU is ${pick([30, 45, 60])}% busy, so`;
    return [
      `${opening} we need a faster GPU.`,
      `${opening} we will raise the limit.`,
      'The scheduler and the tokeniser run on the CPU, and starving them is a common cause of slowness.',
    ];
  },
  ({ pick }) => {
    const p = pick([50, 75, 90, 95, 99]);
    const opening = `vLLM’s queue p${p} has read exactly ${3 * p} ms all week, so`;
    return [
      `${opening} we have a steady queue of that length.`,
      `${opening} the waits all fall in the first bucket.`,
      `${3 * p} ms is ${p}% of vLLM’s first edge, which is 300 ms. The real waits may be microseconds.`,
    ];
  },
]);
