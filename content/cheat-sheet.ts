/** Each section's rows are a name and what to remember. */
export const CHEAT_SHEET: Record<string, [string, string][]> = {
  Queues: [
    ['Latency', 'wait + service'],
    ['Capacity', 'slots ÷ service time'],
    ['Utilisation', 'load ÷ capacity. The tail goes well before 100%, and sooner in a small pool.'],
    ['Little’s law', 'number inside = rate × time inside'],
    ['Backlog', '(load − capacity) × time. Past capacity, p99 depends on the window.'],
  ],
  'One request': [
    [
      'Rules of thumb',
      'Prefill ms = billions of parameters × thousands of tokens. Decode ms = 0.5 × billions × tokens. Expect double on an H100, and far more on slower cards.',
    ],
    ['Prefill floor', '2 × parameters × tokens ÷ FLOPs a second'],
    ['Step floor', '(weights + the batch’s cache) ÷ bandwidth'],
    ['TTFT', 'network + retrieval + queue + prefill'],
    ['ITL, TPOT', 'Each gap; one request’s mean gap. Tools swap the names.'],
  ],
  Memory: [
    ['Weights', 'parameters × 2 bytes (bf16), 1 (fp8, int8) or ½ (int4)'],
    ['KV a token', '2 × layers × KV heads × head size × bytes'],
    [
      'Batch ceiling',
      '(92% of memory − weights − 1 to 5 GB of workspace) ÷ (KV a token × prompt and answer)',
    ],
    ['A full cache', 'vLLM preempts and TGI queues. Neither crashes.'],
  ],
  Measuring: [
    ['Load', 'Open loop, real lengths, thousands of requests, more than once.'],
    ['Percentiles', 'Quote p50 with p99. They neither add nor average.'],
    ['Goodput', 'Requests a second that met their targets.'],
    ['Histograms', 'A p99 is a guess inside a bucket. Check it against sum ÷ count.'],
    ['Cost', 'the hourly bill ÷ tokens an hour, at your p99 and your real load'],
  ],
  'Other levers': [
    ['Prefix caching', 'Free. Put shared text first, and route by prefix.'],
    ['Speculation', '1 + a + … + aᵏ tokens a step. It hurts once arithmetic is the limit.'],
    ['Split or copy', 'Split to fit or to shorten a step. Otherwise copy.'],
    ['A defence', 'Both p99s from a real sample; the memory sum; the cost in accuracy.'],
  ],
  Overload: [
    ['Limit', 'capacity × the time you can afford, well inside the timeout'],
    [
      'Retries',
      'One layer, backoff, jitter, and a budget. Never a validation error (vLLM’s 400, TGI’s 422). TGI’s chat streams mark overload 422 too: read the message.',
    ],
    ['Streams', 'Failure comes with status 200. Look for the finish reason.'],
    ['Scale on', 'Requests in flight. Keep headroom for the cold start.'],
    ['Page on', 'Missed p99s, errors, a standing queue, preemption, throttling. Never GPU utilisation.'],
  ],
};
