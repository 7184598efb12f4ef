// What an H100 and its host would report. Busy time, bytes and FLOPs come from the run; the rest is a sketch.
import { deploymentOf } from '../server/deployment.ts';
import type { StepServer } from '../server/schema.ts';
import type { Recording } from './recording.ts';

const [BOOST_MHZ, LIMIT_WATTS] = [1980, 700];

/** For each interval between scrapes, a reading for each replica, or null while it is not serving. */
export function gpuSignals(
  { run, scrapes, everySeconds }: Recording,
  throttledBy: 'heat' | 'power' = 'heat',
) {
  const server = run.scenario.server as StepServer;
  const { model, gpu, weightBytes, kvBytesPerToken, arithmetic, heldShare } = deploymentOf(server);
  const peakFlops =
    everySeconds * server.gpuCount * (arithmetic === 'fp8' ? gpu.fp8Tflops! : gpu.bf16Tflops) * 1e12;
  const peakBytes = everySeconds * server.gpuCount * gpu.bandwidthGbPerS * 1e9;

  return scrapes.slice(1).map(({ replicas }, interval) =>
    replicas.map((now, id) => {
      const before = scrapes[interval].replicas[id];
      if (!before || now.state === 'starting' || now.state === 'gone') return null;
      const rise = (name: 'busyMs' | 'steps' | 'computedTokens' | 'cachedTokens') =>
        Math.max(0, now[name] - before[name]);
      const { clockShare } = now;
      const busyShare = rise('busyMs') / 1000 / everySeconds;
      const computeShare = Math.min(1, (rise('computedTokens') * 2e9 * model.activeParamsB) / peakFlops);
      const bandwidthShare = Math.min(
        1,
        (rise('steps') * weightBytes + rise('cachedTokens') * kvBytesPerToken) / peakBytes,
      );
      const powerShare = Math.min(
        1,
        0.1 + clockShare * (0.25 * busyShare + computeShare) + 0.45 * bandwidthShare,
      );
      return {
        busyShare,
        computeShare,
        bandwidthShare,
        memoryHeldShare: heldShare,
        clockMhz: BOOST_MHZ * clockShare,
        watts: LIMIT_WATTS * powerShare,
        celsius: clockShare < 1 && throttledBy === 'heat' ? 88 : 32 + 42 * powerShare,
        stepMs: rise('busyMs') / rise('steps'),
        // One of eight cores spins while the GPU works.
        cpuShare: 0.03 + busyShare / 8,
      };
    }),
  );
}

export type GpuSignal = keyof NonNullable<ReturnType<typeof gpuSignals>[number][number]>;
