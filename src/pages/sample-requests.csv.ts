import { sampleLog } from '#content/sample-log.ts';

export const GET = () =>
  new Response(['arrival_ms,prompt_tokens,output_tokens', ...sampleLog(), ''].join('\n'), {
    headers: { 'Content-Type': 'text/csv' },
  });
