import type { ModelId } from '#engine/hardware/models.ts';
import type { StepServer } from '#engine/server/schema.ts';

const CHECKPOINTS: Record<ModelId, string> = {
  'llama-3.1-8b': 'meta-llama/Llama-3.1-8B-Instruct',
  'llama-2-13b': 'meta-llama/Llama-2-13b-chat-hf',
  'llama-3.1-70b': 'meta-llama/Llama-3.1-70B-Instruct',
  'qwen2.5-7b': 'Qwen/Qwen2.5-7B-Instruct',
  'qwen2.5-32b': 'Qwen/Qwen2.5-32B-Instruct',
  'mistral-7b': 'mistralai/Mistral-7B-Instruct-v0.3',
  'mixtral-8x7b': 'mistralai/Mixtral-8x7B-Instruct-v0.1',
  'qwen3-30b-a3b': 'Qwen/Qwen3-30B-A3B',
};

/** What to load. `method` is the server's name for quantizing these weights as it loads them, if it can. */
export function checkpointOf({ model, weights }: StepServer, method: string | null) {
  if (weights === 'bf16' || method)
    return { name: typeof model === 'string' ? CHECKPOINTS[model] : 'YOUR_MODEL', note: null };
  return {
    name: `YOUR_${weights.toUpperCase()}_CHECKPOINT`,
    note: `Name a checkpoint that is already ${weights}${weights === 'fp8' ? '' : ', weights only'}. The server reads the method from it.`,
  };
}
