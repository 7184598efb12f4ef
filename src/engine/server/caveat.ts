import { formatNumber } from '#text/format.ts';
import { GPUS_IN_A_NODE } from '../hardware/gpus.ts';
import { LONGEST_MEASURED_PROMPT_TOKENS, MEASURED } from '../hardware/measured.ts';
import { plainKvBytesPerToken } from '../hardware/models.ts';
import { gpuNamed, modelNamed } from './deployment.ts';
import type { StepServer } from './schema.ts';

const isText = (each: string | false | null) => typeof each === 'string';

/** What a run's traffic turned out to be like. */
interface Served {
  meanPromptTokens?: number;
  hasPrefixHits?: boolean;
}

/** The parts of a set-up that no measurement covers. */
function unmeasured(server: StepServer, { meanPromptTokens = 0, hasPrefixHits = false }: Served): string[] {
  const { model, gpu, weights, gpuCount } = server;
  const gpuName = gpuNamed(gpu).name;
  const modelName = typeof model === 'string' ? modelNamed(model).name : 'a custom model';
  const ofCard = MEASURED.filter((row) => row[1] === gpu && row[2] === weights);
  const isModelMeasured = MEASURED.some((row) => row[0] === model);
  const isPairingMeasured = ofCard.some((row) => row[0] === model && row[3].includes(gpuCount));
  return [
    !isModelMeasured && modelName,
    ofCard.length === 0
      ? `${weights} on the ${gpuName}`
      : isModelMeasured && !isPairingMeasured && `${modelName} in ${weights} on ${gpuCount} × ${gpuName}`,
    server.kvCache === 'fp8' && weights === 'bf16' && 'an fp8 cache beside bf16 weights',
    server.kind !== 'vllm' && (server.kind === 'tgi' ? 'TGI’s scheduler' : 'static batching'),
    server.speculation && 'speculation',
    hasPrefixHits && 'prefix caching',
    meanPromptTokens > LONGEST_MEASURED_PROMPT_TOKENS &&
      `prompts of over ${formatNumber(LONGEST_MEASURED_PROMPT_TOKENS)} tokens`,
  ].filter(isText);
}

/** What the set-up has and the simulator leaves out, with the direction of the error. */
function unmodelled(server: StepServer): string[] {
  const model = modelNamed(server.model);
  return [
    model.experts > 1 &&
      'The cost of routing tokens to experts is not modelled, and a large mixture of experts can be twice as slow.',
    model.kvBytesPerToken !== plainKvBytesPerToken(model) &&
      'Sliding-window, linear and latent attention are not modelled: the cache counts only kvBytesPerToken, so far fewer requests may fit.',
    server.weights === 'int4' &&
      'The scales and 16-bit layers of a real 4-bit checkpoint are not modelled: its weights can be a fifth larger, so a tight fit may not start.',
    server.gpuCount > GPUS_IN_A_NODE &&
      `A group of more than ${GPUS_IN_A_NODE} GPUs crosses nodes, and the slower links between nodes are not modelled.`,
  ].filter(isText);
}

/** The first sentence of the caveat alone, for a figure that shows only speeds. */
export function speedCaveatOf(server: StepServer, served: Served = {}): string | null {
  const parts = unmeasured(server, served);
  return parts.length > 0
    ? `No measurements stand behind ${parts.join(', or ')}: the speed is extrapolated.`
    : null;
}

/** Why the published error does not apply to a set-up. Null only where measurements stand behind it. */
export function caveatOf(server: StepServer, served: Served = {}): string | null {
  const sentences = [
    speedCaveatOf(server, served),
    ...unmodelled(server),
    Object.keys(server.efficiency).length > 0 &&
      'The step times are calibrated or set by hand, so the published error does not apply.',
  ].filter(isText);
  return sentences.length > 0 ? sentences.join(' ') : null;
}
