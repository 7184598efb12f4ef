/** The figures that can be projected. Their questions and answers are in `src/views/slides.ts`. */
export const SLIDE_IDS = [
  'grid',
  'morning',
  'knee',
  'roofline',
  'reruns',
  'loops',
  'memory',
  'drafts',
  'levers',
  'dashboards',
  'shedding',
  'storm',
] as const;

export type SlideId = (typeof SLIDE_IDS)[number];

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
