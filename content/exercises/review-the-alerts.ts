import { claimReview } from '../claims.ts';

export default claimReview('Review the alerts', [
  [
    'KV use over 80% means that we are about to run out of GPU memory and crash.',
    'KV use over 80% warns of waiting and preemption.',
    'That gauge measures a pool that was allocated at start-up. When it is full, the server queues or preempts.',
  ],
  [
    'We page when free GPU memory is under 10%.',
    'Free GPU memory sits at 8% all day, by design.',
    'vLLM claims 92% of the card at start-up, whatever the load.',
  ],
  [
    'Memory is 92% full and compute is low, so we are memory-bound.',
    'Bandwidth is at 75% and compute is low, so we are memory-bound.',
    'How full memory is says nothing about how fast it is being read.',
  ],
  [
    'The card is at 55 °C, so it cannot be throttling.',
    'The card is at 55 °C, so we checked its clock and its throttle reasons.',
    'A power cap slows a cool card, and the card reports why.',
  ],
  [
    'India’s DPDP Act simply tells us to delete all logs within days.',
    'India’s DPDP Rules set a minimum time for keeping some logs, as well as a duty to erase.',
    'The November 2025 Rules require personal data and processing logs to be kept for at least a year. Ask a lawyer what that covers.',
  ],
]);
