// Files that people have to hand and Latency Lab does not read. Naming one saves a hunt for a missing column.

export const UNKNOWN_FORMAT =
  'This is not a format that Latency Lab reads. It reads a request log (CSV with a header row, or JSONL), a result from vllm bench serve, SGLang, GuideLLM, AIPerf or GenAI-Perf, /metrics text, a model’s config.json, or a scenario.';

const BENCHMARK_REMEDY = 'Use a result from vllm bench serve, SGLang, GuideLLM or AIPerf';
const TRACE_REMEDY = 'Export each request’s time, prompt tokens and output tokens as CSV or JSONL';
const SCRAPE_REMEDY = 'Give the text of the server’s /metrics page';

const FORMATS: [sign: RegExp, name: string, remedy: string][] = [
  [/"(results_ttft_s_\w+|number_input_tokens)"/, 'a result from llmperf', BENCHMARK_REMEDY],
  [/"(load_summary|output_token_times)"/, 'a report from inference-perf', BENCHMARK_REMEDY],
  [
    /"experiments"[^]{0,500}"mode"/,
    'Perf Analyzer’s raw export',
    'Use the file whose name ends in genai_perf.json or .csv',
  ],
  [/"(resource_?spans|span_?id)"/i, 'an export of OpenTelemetry spans', TRACE_REMEDY],
  [/Avg prompt throughput|(INFO|WARNING) \d\d-\d\d [\d:.]{8,12} \[?\w+\.py:/, 'a vLLM log', SCRAPE_REMEDY],
  [/(Decode|Prefill) batch.{0,40}#(running-req|new-seq)/, 'an SGLang log', SCRAPE_REMEDY],
  [/text_generation_(router|launcher)/, 'a TGI log', SCRAPE_REMEDY],
  [/"resultType"\s*:\s*"(matrix|vector)"/, 'the answer to a Prometheus query', SCRAPE_REMEDY],
  [/^\s*<(!doctype html|html)/i, 'a web page', 'Download the raw file, not the page that shows it'],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer', 'Fetch the file itself with git lfs pull'],
];

/** The refusal for a format that is known by sight. */
export function unreadFormatIn(top: string): string | undefined {
  const [, name, remedy] = FORMATS.find(([sign]) => sign.test(top)) ?? [];
  return name && `This looks like ${name}, which Latency Lab does not read. ${remedy}.`;
}
