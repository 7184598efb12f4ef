/** The figures that can be projected, each with a question for the room before it is shown. */
export const SLIDES = [
  {
    view: 'grid',
    ask: 'Two slots at 812 ms each, and six requests a second. How many slots keep p99 under 2 s?',
    say: 'Capacity is slots ÷ service time. Five keep up and still fail, and six pass only by luck.',
    expect: 'Five, from Little’s law, with no headroom.',
  },
  {
    view: 'morning',
    ask: 'The rush lasts from nine to ten. When is the line gone?',
    say: 'A backlog drains only at capacity minus load.',
    expect: 'Just after ten.',
  },
  {
    view: 'knee',
    ask: 'How busy can two slots be before p99 passes 2 s?',
    say: 'Clumps make the knee, and a large pool moves it to the right.',
    expect: 'Anything under 100% is safe.',
  },
  {
    view: 'roofline',
    ask: 'How much longer is a decode step for eight requests than for one?',
    say: 'Decode waits on memory, so a batch rides almost free. Prefill waits on arithmetic.',
    expect: 'Eight times as long.',
  },
  {
    view: 'reruns',
    ask: 'The true p99 is 5 s. What will a test of 200 requests report?',
    say: 'Small tests are not just noisy: they lean hopeful.',
    expect: 'Too high as often as too low.',
  },
  {
    view: 'loops',
    ask: 'A tester allows one request in flight. What p99 does it see on an overloaded server?',
    say: 'The queue moves into the tester, where nothing times it.',
    expect: 'More requests would cure it.',
  },
  {
    view: 'memory',
    ask: 'An 8B model leaves room for 253 requests. How many fit beside Llama-2-13B?',
    say: 'KV heads decide it, not parameters.',
    expect: 'About 150, in proportion to size.',
  },
  {
    view: 'drafts',
    ask: 'Speculation cuts latency by a third when quiet. What does it do at peak load?',
    say: 'It spends spare arithmetic, and at the peak there is none.',
    expect: 'It always helps.',
  },
  {
    view: 'levers',
    ask: 'p99 ITL is 80 ms against 50, and TTFT is fine. Which lever is cheapest?',
    say: 'Ask for the median first. A good median means a stall.',
    expect: 'Quantize the weights.',
  },
  {
    view: 'dashboards',
    ask: 'A server goes from healthy to drowning. What does GPU utilisation do?',
    say: 'It measures time with any work at all. Split queue from inference.',
    expect: 'It climbs from 60% to 100%.',
  },
  {
    view: 'shedding',
    ask: 'Twice the capacity arrives, and clients leave after 10 s. What share is served?',
    say: 'Admit only what can finish before its client leaves.',
    expect: 'Half.',
  },
  {
    view: 'storm',
    ask: 'A one-minute rush has ended, and clients retry twice. When does the server recover?',
    say: 'Jitter spreads retries. Only a budget or shedding ends them.',
    expect: 'Backoff will fix it.',
  },
] as const;

export type SlideId = (typeof SLIDES)[number]['view'];

interface Block {
  minutes: number;
  title: string;
  slides?: SlideId[];
  /** What people do by themselves or in pairs. */
  exercises?: string[];
}

const CLIFF: Block = {
  minutes: 20,
  title: 'The 9 a.m. cliff',
  slides: ['grid', 'morning', 'knee'],
  exercises: ['slot-capacity'],
};
const ANATOMY: Block = {
  minutes: 15,
  title: 'Where the time goes',
  slides: ['roofline'],
  exercises: ['decode-floor'],
};
const BUDGET: Block = {
  minutes: 20,
  title: 'Find the phase, then the lever',
  slides: ['levers'],
  exercises: ['name-the-phase', 'cheapest-lever'],
};
const MEASURING: Block = {
  minutes: 15,
  title: 'Numbers you can trust',
  slides: ['reruns', 'loops'],
  exercises: ['fix-the-load-test'],
};
const MEMORY: Block = {
  minutes: 15,
  title: 'Slots cost memory',
  slides: ['memory'],
  exercises: ['kv-bytes', 'batch-ceiling'],
};
const CLOSE: Block = { minutes: 5, title: 'Hand in, and say one answer aloud to a neighbour' };

export const WORKSHOPS: Block[][] = [
  [CLIFF, ANATOMY, BUDGET, CLOSE],
  [CLIFF, ANATOMY, MEASURING, MEMORY, BUDGET, CLOSE],
  [
    CLIFF,
    ANATOMY,
    MEASURING,
    MEMORY,
    { minutes: 20, title: 'More from the same GPU', slides: ['drafts'], exercises: ['size-a-fleet'] },
    { minutes: 10, title: 'Break' },
    BUDGET,
    { minutes: 15, title: 'The green dashboard', slides: ['dashboards'], exercises: ['queue-share'] },
    { minutes: 20, title: 'Overload', slides: ['shedding', 'storm'], exercises: ['set-the-limit'] },
    { minutes: 25, title: 'On call, in pairs', exercises: ['half-past-eight', 'the-migration'] },
    CLOSE,
  ],
];

/** Those that can be done on paper. */
export const WORKSHEET = [
  'slot-capacity',
  'backlog-wait',
  'decode-floor',
  'capped-tester',
  'kv-bytes',
  'batch-ceiling',
  'token-price',
  'name-the-phase',
  'queue-share',
  'set-the-limit',
];
