// What each server calls each signal. Sources: docs/telemetry.md.

export const SERVERS = { vllm: 'vLLM', tgi: 'TGI', sglang: 'SGLang' };
export type ServerId = keyof typeof SERVERS;

const PREFIXES = { vllm: 'vllm:', tgi: 'tgi_', sglang: 'sglang:' };

/** vLLM, TGI, SGLang. An empty name means that the server has no such series. */
const NAMES = {
  queue: ['request_queue_time_seconds', 'request_queue_duration', 'queue_time_seconds'],
  inference: ['request_inference_time_seconds', 'request_inference_duration', ''],
  validation: ['', 'request_validation_duration', ''],
  ttft: ['time_to_first_token_seconds', '', 'time_to_first_token_seconds'],
  itl: ['inter_token_latency_seconds', '', 'inter_token_latency_seconds'],
  tpot: ['request_time_per_output_token_seconds', 'request_mean_time_per_token_duration', ''],
  e2e: ['e2e_request_latency_seconds', 'request_duration', 'e2e_request_latency_seconds'],
  promptLength: ['request_prompt_tokens', 'request_input_length', 'prompt_tokens_histogram'],
  answerLength: ['request_generation_tokens', 'request_generated_tokens', 'generation_tokens_histogram'],
  waiting: ['num_requests_waiting', 'queue_size', 'num_queue_reqs'],
  running: ['num_requests_running', 'batch_current_size', 'num_running_reqs'],
  kv: ['kv_cache_usage_perc', '', 'token_usage'],
  reservedTokens: ['', 'batch_current_max_tokens', ''],
  poolTokens: ['', 'batch_max_total_tokens', ''],
  preemptions: ['num_preemptions_total', '', 'num_retracted_requests_total'],
  prefixHits: ['prefix_cache_hits_total', '', 'cached_tokens_total'],
  prefixQueries: ['prefix_cache_queries_total', '', ''],
  promptTokens: ['prompt_tokens_total', '', 'prompt_tokens_total'],
  outputTokens: ['generation_tokens_total', '', 'generation_tokens_total'],
  received: ['', 'request_count', ''],
  finished: ['request_success_total', 'request_success', 'num_requests_total'],
  refused: ['', 'request_failure', ''],
};

export type Signal = keyof typeof NAMES;
export const SIGNALS = Object.keys(NAMES) as Signal[];

export function nameOf(server: ServerId, signal: Signal): string | null {
  const name = NAMES[signal][Object.keys(SERVERS).indexOf(server)];
  return name ? PREFIXES[server] + name : null;
}
