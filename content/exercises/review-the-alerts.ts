import { claimReview } from '../claims.ts';

export default claimReview('Review the alerts', [
  ({ pick }) => {
    const opening = `KV use is over ${pick([80, 85, 88, 90, 95, 98])}%, so`;
    return [
      `${opening} we are about to run out of GPU memory and crash.`,
      `${opening} requests may soon have to wait, or be preempted.`,
      'That gauge measures a pool that was allocated at start-up. When it is full, the server queues or preempts.',
    ];
  },
  ({ pick }) => {
    const share = pick([85, 88, 90, 92, 94, 95]);
    const opening = `vLLM’s share is ${share}% and only ${100 - share}% of the card is free, so`;
    return [
      `${opening} the server is overloaded.`,
      `${opening} it is just as we set it up.`,
      'vLLM claims its share of the card at start-up, whatever the load.',
    ];
  },
  ({ pick }) => {
    const ending = `and compute is at ${pick([8, 12, 15])}%, so we are limited by bandwidth.`;
    const percent = pick([72, 78, 84]);
    return [
      `Memory is ${percent}% full ${ending}`,
      `Memory is being read ${percent}% of the time ${ending}`,
      'What counts is how busy memory is. How full it is says nothing about that.',
    ];
  },
  ({ pick }) => {
    const opening = `The card is at ${pick([48, 52, 55, 58, 61, 64])} °C, so`;
    return [
      `${opening} nothing can be holding its clock down.`,
      `${opening} heat is unlikely to be slowing it.`,
      'A power cap slows a cool card too, and the card reports which it is.',
    ];
  },
  ({ pick }) => {
    const opening = `Deleting every log after ${pick([3, 7, 14, 30, 60, 90])} days`;
    return [
      `${opening} is all that India’s DPDP Rules ask of us.`,
      `${opening} may be too soon for India’s DPDP Rules.`,
      'The November 2025 Rules require personal data and processing logs to be kept for at least a year. Ask a lawyer what that covers.',
    ];
  },
  ({ pick }) => {
    const opening = `GPU utilisation is ${pick([95, 96, 97, 98, 99, 100])}%, so`;
    return [
      `${opening} the server has no room for more requests.`,
      `${opening} the server is seldom without a request.`,
      'Utilisation is the share of time in which anything at all is running. One request is enough to fill it.',
    ];
  },
]);
