import { claimReview } from '../claims.ts';

export default claimReview('Review the estimate', [
  [
    'An H100 prefills 1,500 tokens of an 8B model in 12 ms.',
    'An H100 needs at least 24 ms to prefill 1,500 tokens of an 8B model.',
    'That is 24 TFLOP, and the card does 989 a second. The rule of thumb assumes twice that.',
  ],
  [
    'An 8B model takes 4 ms a token on whichever GPU we rent.',
    'An 8B model takes ten times as long for each token on a card with a tenth of the bandwidth.',
    'A token needs 16 GB read. The 4 ms of the rule of thumb assumes 4,000 GB/s.',
  ],
  [
    'With one request running, a decode step is mostly spent reading its KV cache.',
    'With one request running, a decode step is mostly spent reading the weights.',
    'The weights are 16 GB and one request’s cache is about 0.2 GB. The cache draws level only in a large batch.',
  ],
  [
    'The prompt barely matters, however busy the server is.',
    'In a batch of 64, the bot’s prompt costs about as much GPU time as its answer.',
    'Decode steps are shared by the whole batch, and prefill is shared with nobody.',
  ],
  [
    'TTFT is the prefill time, so a TTFT of 5 s means that prefill is slow.',
    'A TTFT of 5 s on a short prompt is nearly all waiting.',
    'TTFT includes the queue, and on an overloaded server it is little else.',
  ],
]);
