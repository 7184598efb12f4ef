import type { Appointment } from './agenda.ts';
import type { Clients } from './clients.ts';
import type { Gateway } from './gateway.ts';
import type { Members } from './members.ts';

/** The one loop: takes the next answer, deadline, appointment or delivery, until every attempt has ended. */
export function runFleet(clients: Clients, gateway: Gateway, members: Members, agenda: Appointment[]): void {
  const nextAppointmentMs = () => Math.min(members.nextReadyMs, ...agenda.map(({ atMs }) => atMs));
  let appointmentMs = nextAppointmentMs();
  let nowMs = 0;
  for (;;) {
    const deliveryMs = clients.nextDeliveryMs();
    const deadlineMs = clients.nextDeadlineMs();
    // Replicas move in lockstep only while someone is waiting to react to them.
    const outcomeMs = clients.awaitOutcomes && deliveryMs > nowMs ? members.nextOutcomeMs() : Infinity;

    if (deliveryMs < outcomeMs && deliveryMs < deadlineMs && deliveryMs < appointmentMs) {
      gateway.deliver(clients.deliver(), (nowMs = deliveryMs));
      continue;
    }
    nowMs = Math.min(outcomeMs, deadlineMs, appointmentMs);
    if (nowMs === outcomeMs) {
      members.advanceTo(nowMs);
      if (nowMs === Infinity) return;
    } else if (nowMs === deadlineMs) {
      gateway.expire(clients.overdue(), nowMs);
    } else {
      members.advanceTo(nowMs);
      for (const appointment of agenda) {
        if (appointment.atMs > nowMs) continue;
        appointment.run(nowMs);
        appointment.atMs += appointment.everyMs;
      }
      members.update(nowMs);
      if (clients.nextDeliveryMs() === Infinity && members.live.every(({ replica }) => replica.load === 0))
        return;
      appointmentMs = nextAppointmentMs();
    }
  }
}
