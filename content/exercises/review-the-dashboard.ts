import { claimReview } from '../claims.ts';

export default claimReview('Review the dashboard', [
  [
    'TGI’s mean time per token will show us any jitter.',
    'A 500 ms freeze adds 2.5 ms to TGI’s mean time per token, in a 200-token answer.',
    'That series is one average for each request. Time single gaps at the client.',
  ],
  [
    'Request duration on the server is what clients experience.',
    'Inference duration is wall-clock time, and includes other requests’ prefills.',
    'Neither timer is what it sounds like: one is shared time, and the other leaves out the network, retries and failures.',
  ],
  [
    'A long queue and a small batch means that TGI is admitting lazily, so we will lower `waiting_served_ratio`.',
    'A long queue and a small batch makes us suspect KV reservations.',
    'With chunking on, as it is by default, TGI ignores that setting. Memory is what keeps requests out.',
  ],
  [
    'We alert on `vllm:gpu_cache_usage_perc`, and it has never fired, so the cache is fine.',
    'We alert on `vllm:kv_cache_usage_perc`, and also if it goes missing.',
    'The old name has been removed, and an alert on a missing series is silent.',
  ],
  [
    'Nothing can slow down until the queue starts to grow.',
    'ITL and cache use can rise well before any queue forms.',
    'A growing batch slows every request. And a queue does not come before latency: waiting is latency.',
  ],
  [
    'CPU is irrelevant to an LLM server, so we can give it half a core.',
    'CPU says nothing about load, and we still alert if the container is starved of it.',
    'The scheduler and the tokeniser run on the CPU, and starving them is a common cause of slowness.',
  ],
  [
    'Queue p99 has read 297 ms all week, so we have a steady queue.',
    'Queue p99 has read 297 ms all week, so nearly every wait is inside the first bucket.',
    '297 ms is 99% of vLLM’s first edge. The real waits may be microseconds.',
  ],
]);
