import { claimReview } from '../claims.ts';

export default claimReview('Review the post-mortem', [
  [
    'At 6/s on two slots, p99 triples and then settles there.',
    'At 6/s on two slots, p99 climbs for as long as the load lasts.',
    'Past capacity there is no steady p99: here the wait grows by 1.44 s every second.',
  ],
  [
    'Eight slots cannot carry 6/s of 200-token answers.',
    'Eight slots cannot carry 6/s of 400-token answers.',
    'Eight slots finish 9.85 a second at 200 tokens and 4.96 at 400. They fall behind only past about 330 tokens.',
  ],
  [
    'Five slots finish 6.16 a second, so at 6/s the tail disappears.',
    'Five slots keep up with 6/s, and p99 is still about 10 s.',
    'Random arrivals clump. Only evenly spaced ones lose their tail as soon as capacity passes load.',
  ],
  [
    'Capacity is slots ÷ service time, so a faster GPU cannot help.',
    'A GPU that is twice as fast doubles the capacity of two slots.',
    'Service time is in that formula. A faster GPU helps, by exactly that ratio.',
  ],
  [
    'The spike ended at ten, so latency was back to normal at ten.',
    'The spike ended at ten, and people were still waiting at noon.',
    'A backlog drains only at capacity minus load, which can take longer than it took to build.',
  ],
]);
