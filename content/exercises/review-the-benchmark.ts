import { claimReview } from '../claims.ts';

export default claimReview('Review the benchmark report', [
  [
    'We sent 200 requests, which is plenty for a p99.',
    'We sent 200 requests, so our p99 rests on the slowest three.',
    'Only one request in a hundred lies beyond p99. Even 1,000 leave ten.',
  ],
  [
    'Queue p99 is 8 s and inference p99 is 18 s, so the total’s p99 is 26 s.',
    'Queue p99 is 8 s and inference p99 is 18 s, and the total’s p99 is 19 s.',
    'Percentiles do not add. The requests that waited longest are seldom the ones that ran longest.',
  ],
  [
    'One server has a p99 of 1 s and the other 9 s, so together it is 5 s.',
    'One server has a p99 of 1 s and the other 9 s, so we pooled their requests and ranked them again.',
    'Percentiles do not average. The pooled p99 depends on the whole of both distributions.',
  ],
  [
    'With four clients in a loop p99 never passed 2 s, so users will never queue.',
    'With four clients in a loop, no more than four requests were ever in the system.',
    'A closed loop sends less when the server slows, so it cannot show the queue that real arrivals would build.',
  ],
  [
    'Both tools report an ITL, so we compared their p99s directly.',
    'We checked whether each tool’s ITL is single gaps or a mean for each request.',
    'Some tools give the name ITL to what others call TPOT, and a mean hides stalls.',
  ],
]);
