// What happens to the fleet by the clock: faults, the autoscaler's syncs, and scrapes.
import { autoscalerOf, SYNC_MS } from './autoscaler.ts';
import type { Gateway } from './gateway.ts';
import type { Member, Members } from './members.ts';
import type { AutoscalerSettings, FleetSettings } from './schema.ts';

export interface Appointment {
  atMs: number;
  /** Infinity for something that happens once. */
  everyMs: number;
  isAutoscaler?: boolean;
  run(nowMs: number): void;
}

export const once = (atMs: number, run: Appointment['run']): Appointment => ({
  atMs,
  everyMs: Infinity,
  run,
});

function signalOf(member: Member, signal: AutoscalerSettings['signal'], nowMs: number): number {
  const { running, waiting, kvShare, busyMs } = member.replica.read(nowMs);
  const busyShare = (busyMs - member.busyMsAtSync) / SYNC_MS;
  member.busyMsAtSync = busyMs;
  return { 'gpu-utilisation': busyShare, waiting, 'in-flight': running + waiting, 'kv-usage': kvShare }[
    signal
  ];
}

export function agendaOf(
  { faults, autoscaler }: FleetSettings,
  members: Members,
  gateway: Gateway,
): Appointment[] {
  const agenda = faults.flatMap((fault) => {
    const atMs = 1000 * fault.atSeconds;
    const endMs = atMs + 1000 * (fault.seconds ?? Infinity);
    if (fault.kind === 'lost-replica') {
      const member = members.all[(fault.replica ?? 1) - 1];
      return once(atMs, () => {
        gateway.lose(member, atMs);
        members.restart(member, endMs);
      });
    }
    if (fault.kind !== 'slow-clocks') return [];
    const setClocks = (share: number) => () => {
      for (const member of fault.replica ? [members.all[fault.replica - 1]] : members.live)
        member.replica.setClock((member.clockShare = share));
    };
    return [once(atMs, setClocks(fault.clockShare)), once(endMs, setClocks(1))];
  });

  if (autoscaler) {
    const desired = autoscalerOf(autoscaler, members.wanted.length);
    const run = (nowMs: number) => {
      const signals = members.ready.map((member) => signalOf(member, autoscaler.signal, nowMs));
      members.scaleTo(desired(signals, members.wanted.length), nowMs, 1000 * autoscaler.coldStartSeconds);
    };
    agenda.push({ atMs: SYNC_MS, everyMs: SYNC_MS, isAutoscaler: true, run });
  }
  return agenda;
}
