import { claimReview } from '../claims.ts';

export default claimReview('Review the tuning plan', [
  [
    'TTFT is fine, so the chunk size cannot be the problem.',
    'TTFT is fine, and the chunk size may still be what stalls the streams.',
    'Decodes wait for the prefill that shares their step. A large chunk is good for TTFT and bad for ITL.',
  ],
  [
    'Shrinking the batch costs nothing.',
    'Shrinking the batch costs no accuracy, but it does cost capacity.',
    'A lower cap means fewer requests finish each second, and the rest wait. It does nothing at all unless the cap binds.',
  ],
  [
    'p99 ITL is 80 ms with a median of 23, so decode is slow and we must go to int4.',
    'p99 ITL is 80 ms with a median of 23, so we will try a smaller chunk before touching the weights.',
    'Reading all 80 GB of an A100 takes 39 ms. A longer gap than that has a prefill in it.',
  ],
  [
    'An fp8 cache leaves the weights alone, so the answers cannot change.',
    'An fp8 cache leaves the weights alone, and we will still run our evaluation.',
    'Attention then works on rounded keys and values, so outputs can change.',
  ],
  [
    'A long prefill stalls only an unlucky 1% of requests.',
    'A long prefill stalls every request that is running.',
    'It is few of the gaps but many of the users, since the whole batch shares the step.',
  ],
]);
