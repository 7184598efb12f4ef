import type { Scenario } from '#engine/scenario.ts';
import { type ServerId, SERVERS } from '#engine/telemetry/names.ts';
import { CannotLaunch, shellTextOf } from './launch.ts';
import { sglangLaunch } from './sglang.ts';
import { tgiLaunch } from './tgi.ts';
import { vllmLaunch } from './vllm.ts';

const LAUNCHES = { vllm: vllmLaunch, tgi: tgiLaunch, sglang: sglangLaunch };

/** One replica's command. Only numbers and our own words go into it, never a name that the reader gave. */
export function launchCommand(
  { server, fleet }: Pick<Scenario, 'server' | 'fleet'>,
  flavour: ServerId,
): string {
  if (server.kind === 'slots')
    return '# Slots are a teaching model. Choose a model and a GPU to get a command.';
  try {
    const launch = LAUNCHES[flavour](server, fleet);
    const schedulerNote =
      flavour !== server.kind && 'The simulation used a different scheduler, so expect different tails.';
    return shellTextOf({ ...launch, notes: [...launch.notes, schedulerNote] });
  } catch (error) {
    if (error instanceof CannotLaunch)
      return `# ${SERVERS[flavour]} cannot start this set-up. ${error.message}`;
    throw error;
  }
}
