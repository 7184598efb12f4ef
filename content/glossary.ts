export const GLOSSARY: Record<string, { name: string; meaning: string }> = {
  backlog: {
    name: 'Backlog',
    meaning:
      'The requests waiting for a slot. Under overload it grows at load minus capacity; afterwards it shrinks at capacity minus load.',
  },
  capacity: {
    name: 'Capacity',
    meaning:
      'The most requests a server can finish in a second. With fixed slots it is slots ÷ service time.',
  },
  latency: {
    name: 'Latency',
    meaning:
      'The time from sending a request to receiving the end of its answer. Also called total or end-to-end latency.',
  },
  'littles-law': {
    name: 'Little’s law',
    meaning:
      'The average number of requests inside a system is their arrival rate times the average time each spends there. It holds for any pattern of arrivals, as long as the system keeps up.',
  },
  'load-shedding': {
    name: 'Load shedding',
    meaning: 'Refusing some requests at once, so that the rest can be served on time.',
  },
  'max-tokens': {
    name: 'max_tokens',
    meaning:
      'A request’s cap on answer length. The server stops there, even in mid-sentence, and reports the finish reason as “length”.',
  },
  parameter: {
    name: 'Parameters (weights)',
    meaning:
      'The learned numbers that make up a model. An “8B” model has eight billion, which take 16 GB at the usual two bytes each.',
  },
  percentile: {
    name: 'Percentile (p50, p95, p99)',
    meaning:
      'The latency that a given share of requests stay within. Half finish within p50, the median; 99 in 100 finish within p99. The slow end is called the tail.',
  },
  poisson: {
    name: 'Poisson arrivals',
    meaning:
      'Requests that arrive at random and independently, at a steady average rate. They come in clumps and lulls, as requests from many separate people do.',
  },
  qps: {
    name: 'QPS',
    meaning:
      'Queries per second: the rate at which requests arrive. Also called load, or RPS. Written 6/s in the figures.',
  },
  'service-time': {
    name: 'Service time',
    meaning: 'How long a request holds its slot. It leaves out any wait for that slot.',
  },
  sla: {
    name: 'SLA',
    meaning:
      'Service level agreement: a promise to a customer, with a penalty for breaking it. It is usually looser than the team’s own SLO.',
  },
  slo: {
    name: 'SLO',
    meaning:
      'Service level objective: the target a team sets itself, with a percentile and a window, such as “p99 under 2 s in every hour”.',
  },
  slot: {
    name: 'Slot',
    meaning:
      'Room for one request to be worked on. A server with eight slots answers up to eight requests at once, and the rest wait.',
  },
  token: {
    name: 'Token',
    meaning: 'The unit of text that a model reads and writes: about three quarters of an English word.',
  },
  utilisation: {
    name: 'Utilisation',
    meaning:
      'Load divided by capacity, written ρ (rho). Below 100% it is the share of time that slots are busy. It is not the “GPU utilisation” on a dashboard.',
  },
  prefill: {
    name: 'Prefill',
    meaning:
      'The first pass through the model, which reads the whole prompt at once and yields the first token. It is usually limited by arithmetic.',
  },
  decode: {
    name: 'Decode',
    meaning:
      'Writing the answer, one token for each pass through the model. It is usually limited by memory bandwidth.',
  },
  retrieval: {
    name: 'Retrieval',
    meaning:
      'Looking up documents to put in the prompt. A bot built this way does retrieval-augmented generation, or RAG.',
  },
  flop: {
    name: 'FLOP',
    meaning:
      'One floating-point operation, such as an add or a multiply. A TFLOP is a million million of them, and TFLOP/s is how fast a GPU does them.',
  },
  bandwidth: {
    name: 'Memory bandwidth',
    meaning:
      'How fast a GPU can read its own memory, in GB/s. It is a different thing from how much memory it has.',
  },
  batch: {
    name: 'Batch',
    meaning: 'The requests that share one pass through the model, and so share one reading of its weights.',
  },
  'kv-cache': {
    name: 'KV cache',
    meaning:
      'The keys and values that the model keeps for every token of a request, so that it need not process them again. It lives in GPU memory and is read at every decode step.',
  },
  roofline: {
    name: 'Roofline',
    meaning:
      'A chart of the best throughput that hardware allows. It slopes up while memory bandwidth is the limit, and is flat once arithmetic is.',
  },
  ttft: {
    name: 'TTFT',
    meaning:
      'Time to first token: from sending a request to the first piece of its answer. It includes the queue as well as prefill.',
  },
  itl: {
    name: 'ITL',
    meaning:
      'Inter-token latency, also called time between tokens (TBT): each single gap between one token of an answer and the next.',
  },
  tpot: {
    name: 'TPOT',
    meaning:
      'Time per output token: one request’s mean gap, (total − TTFT) ÷ (tokens − 1). It averages stalls away.',
  },
  cdf: {
    name: 'CDF',
    meaning:
      'Cumulative distribution function: for each latency, the share of requests that finished within it. Every percentile can be read off it.',
  },
  'open-loop': {
    name: 'Open loop',
    meaning:
      'A load test that sends requests on a schedule, whatever the server is doing, as independent users do.',
  },
  'closed-loop': {
    name: 'Closed loop',
    meaning:
      'A load test with a fixed number of clients, each of which waits for its answer before it asks again. That number is its concurrency.',
  },
  'coordinated-omission': {
    name: 'Coordinated omission',
    meaning:
      'The error of a tester that holds requests back while the server is slow, and so leaves the worst waits out of its results.',
  },
  throughput: { name: 'Throughput', meaning: 'Requests, or tokens, finished each second, however late.' },
  goodput: { name: 'Goodput', meaning: 'Requests finished each second within their latency targets.' },
  gqa: {
    name: 'Grouped-query attention (GQA)',
    meaning:
      'A design in which several attention heads share one set of keys and values, so the cache is that many times smaller.',
  },
  mla: {
    name: 'Latent attention (MLA)',
    meaning:
      'A design that caches one short vector for each token and layer, from which all heads’ keys and values are rebuilt.',
  },
  paging: {
    name: 'Paged attention',
    meaning:
      'Handing out KV memory in small blocks as a request grows, instead of reserving room for its longest possible length.',
  },
  'context-limit': {
    name: 'Context limit',
    meaning:
      'The most tokens that one request may have, prompt and answer together. A server refuses a request whose prompt and max_tokens come to more.',
  },
  'continuous-batching': {
    name: 'Continuous batching',
    meaning:
      'Deciding the batch afresh at every step, so that a request joins as soon as there is room and leaves as soon as it ends.',
  },
  preemption: {
    name: 'Preemption',
    meaning:
      'Taking a running request out of the batch to free its cache. It goes back to the queue, and what was lost is computed again.',
  },
  replica: {
    name: 'Replica',
    meaning: 'One whole copy of the model with its server, on one GPU or several.',
  },
  quantization: {
    name: 'Quantization',
    meaning:
      'Storing weights or the cache in fewer bits. bf16 takes two bytes a number, fp8 and int8 one, and int4 half of one.',
  },
  perplexity: {
    name: 'Perplexity',
    meaning:
      'How surprised a model is by a standard text; lower is better. It is a quick check for damage, and says little about your own task.',
  },
  'prefix-caching': {
    name: 'Prefix caching',
    meaning:
      'Keeping the KV cache of a prompt’s opening tokens, so that a later prompt that opens identically skips their prefill.',
  },
  speculation: {
    name: 'Speculative decoding',
    meaning:
      'Having a cheap model draft several tokens, which the real one checks in a single pass. The output is distributed as before.',
  },
  'tensor-parallelism': {
    name: 'Tensor parallelism',
    meaning: 'Splitting every layer of a model across several GPUs, which work on each step together.',
  },
  disaggregation: {
    name: 'Disaggregation',
    meaning:
      'Running prefill and decode on separate GPUs, and sending each request’s KV cache from one to the other.',
  },
  'chunked-prefill': {
    name: 'Chunked prefill',
    meaning:
      'Reading a long prompt over several steps. The token budget, or chunk size, is the most that one step may process.',
  },
  'head-of-line': {
    name: 'Head-of-line blocking',
    meaning:
      'One large piece of work holding up everything that shares its turn. Here, a long prefill stalls every running stream.',
  },
  prometheus: {
    name: 'Prometheus',
    meaning:
      'The usual monitoring system. It fetches, or scrapes, each server’s /metrics page every few seconds and keeps the numbers.',
  },
  histogram: {
    name: 'Histogram (in Prometheus)',
    meaning:
      'A set of counters, one for each bucket edge, with a sum and a count. A percentile taken from it is an interpolation inside one bucket.',
  },
  'gpu-utilisation': {
    name: 'GPU utilisation',
    meaning:
      'The share of time in which the GPU was running anything at all. A single request takes it to 100%.',
  },
  backoff: {
    name: 'Backoff and jitter',
    meaning:
      'Backoff is waiting longer before each retry. Jitter is making that wait random, so that clients do not return together.',
  },
  'retry-budget': {
    name: 'Retry budget',
    meaning:
      'A cap on retries as a share of all requests, such as a tenth. Past it, a failure is reported at once.',
  },
  autoscaler: {
    name: 'Autoscaler',
    meaning:
      'A controller that adds and removes replicas to hold some signal at a target. In Kubernetes it is the HorizontalPodAutoscaler.',
  },
  keda: {
    name: 'KEDA',
    meaning:
      'An add-on for Kubernetes that feeds outside signals, such as a Prometheus query, to its autoscaler. A metrics adapter does the same job.',
  },
  'cold-start': {
    name: 'Cold start',
    meaning:
      'The time from asking for a replica to its serving: finding a machine, loading the weights and warming up.',
  },
  throttling: {
    name: 'Throttling',
    meaning: 'A GPU lowering its own clock to stay within its limits of heat or power. It raises no error.',
  },
  dcgm: {
    name: 'DCGM',
    meaning: 'NVIDIA’s Data Center GPU Manager, whose exporter gives Prometheus each card’s own readings.',
  },
};
