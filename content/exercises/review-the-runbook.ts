import { claimReview } from '../claims.ts';

export default claimReview('Review the runbook', [
  [
    'An overloaded TGI always answers 429, so our alert on status codes will catch it.',
    'Our streamed requests get status 200 even when TGI refuses them, so we count error events.',
    'Only non-streaming requests get a 429. A stream has already sent its status.',
  ],
  [
    'We will scale TGI on its TTFT histogram.',
    'We will scale TGI on its queue and batch sizes, and watch its overload failures.',
    'TGI has no TTFT series.',
  ],
  [
    'Retries are free, since they replace requests that failed.',
    'With two retries, 6 users a second can become 18 attempts.',
    'A failed attempt has usually cost work already, and its retry arrives when the server is least able to take it.',
  ],
  [
    'The autoscaler will absorb any spike.',
    'A spike must be absorbed by the replicas that are already running.',
    'A new replica takes minutes to load, and the excess piles up until it does.',
  ],
  [
    'We get 429s at peak, so we will raise the limit to 1,000.',
    'If the servers are full, a higher limit turns refusals into timeouts.',
    'A limit adds no capacity. It decides only whether the excess fails quickly or slowly.',
  ],
]);
