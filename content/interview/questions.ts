import type { Exercise } from '#grading/exercise.ts';
import { InputError } from '#text/input-error.ts';

/** What interviewers commonly ask. `exercises` are the graded drills on the same point. */
export const QUESTIONS = [
  {
    chapter: 'latency-anatomy',
    question: 'Follow a request through the server. Why do prefill and decode hit different limits?',
    exercises: ['which-gpu', 'prefill-floor'],
    points: [
      'The request is queued, then prefilled in one pass, then decoded a token at a time.',
      'Prefill puts many tokens through each reading of the weights, so arithmetic limits it.',
      'Decode reads all the weights for one token of each request, so memory bandwidth limits it.',
    ],
  },
  {
    chapter: 'latency-anatomy',
    question: 'Why is decode limited by memory bandwidth, and how fast can a given GPU go?',
    exercises: ['decode-floor'],
    points: [
      'Each token needs every weight read once, and very little arithmetic.',
      'The floor for a step is bytes ÷ bandwidth: 16 GB at 3,350 GB/s is about 5 ms.',
      'A batch shares that reading, and real servers take about half as long again.',
    ],
  },
  {
    chapter: 'latency-anatomy',
    question: 'Define TTFT, per-token latency and total latency. What moves each?',
    exercises: ['tpot-from-log', 'rule-of-thumb'],
    points: [
      'TTFT is the queue plus prefill, so load and prompt length move it.',
      'ITL is each gap and TPOT is a request’s mean gap; model size, batch and stalls move them.',
      'The total is TTFT plus the gaps, so it mostly follows the answer’s length.',
    ],
  },
  {
    chapter: 'overload',
    question: 'What does streaming improve, and what happens when a stream fails or the user leaves?',
    exercises: ['retry-or-not', 'rank-the-savings'],
    points: [
      'It shortens the wait for the first words, and leaves the total alone.',
      'The status has already been sent, so a failure comes as an event or a cut connection.',
      'A disconnect must cancel the request, or the server works on for nobody.',
    ],
  },
  {
    chapter: 'kv-cache',
    question: 'What does the KV cache store, and what work does it save?',
    exercises: ['kv-bytes'],
    points: [
      'It holds each earlier token’s keys and values, for every layer.',
      'Without it, every step would process the whole conversation again.',
      'The price is memory that grows with the tokens in flight, and is read at every step.',
    ],
  },
  {
    chapter: 'kv-cache',
    question: 'How do you work out the cache’s size for a model, context and batch?',
    exercises: ['kv-bytes', 'batch-ceiling'],
    points: [
      'A token takes 2 × layers × KV heads × head size × bytes.',
      'Use KV heads, not attention heads or the hidden size.',
      'Multiply by prompt plus answer, and by the requests in flight.',
    ],
  },
  {
    chapter: 'kv-cache',
    question: 'Does this model fit this GPU, and how many users fit beside it?',
    exercises: ['batch-ceiling', 'why-only-a-few'],
    points: [
      'The weights are parameters × bytes, and the server can use about 90% of the card.',
      'What is left, divided by one long request’s cache, is the ceiling on the batch.',
      'A latency target may bind before memory does.',
    ],
  },
  {
    chapter: 'kv-cache',
    question: 'How do grouped-query and latent attention change the memory sum?',
    exercises: ['kv-bytes'],
    points: [
      'With grouped queries several heads share keys and values, so the cache shrinks by that ratio.',
      'Latent attention keeps one short vector for each layer in place of keys and values.',
      'Either lets more requests fit, and makes each step read less.',
    ],
  },
  {
    chapter: 'kv-cache',
    question: 'What waste does paged attention remove?',
    exercises: ['batch-ceiling'],
    points: [
      'Without it each request reserves room for its longest possible length.',
      'Paging hands out small blocks as a request grows, and lets prompts share them.',
      'The pool can then run dry in mid-answer, which means preemption.',
    ],
  },
  {
    chapter: 'kv-cache',
    question: 'Why does continuous batching beat static batching?',
    exercises: ['static-waste'],
    points: [
      'A static batch lasts as long as its longest answer, so finished slots stand empty.',
      'Continuous batching admits and releases requests at every step.',
      'The gain grows with the spread of lengths, and a test of equal lengths hides it.',
    ],
  },
  {
    chapter: 'kv-cache',
    question: 'What happens to latency and throughput as the batch grows, and where would you run?',
    exercises: ['batch-throughput'],
    points: [
      'At first throughput rises almost free, because the weights are read once.',
      'Then cache reads and prefill make every step slower, for little more throughput.',
      'Run at the largest batch that still meets the p99 target.',
    ],
  },
  {
    chapter: 'latency-budget',
    question: 'What does chunked prefill fix, and what does it cost?',
    exercises: ['largest-chunk', 'cheapest-lever'],
    points: [
      'A long prefill stalls every stream that shares its step.',
      'A token budget spreads it over several steps, which caps the longest gap.',
      'It costs TTFT and some throughput, and does nothing for slow decode.',
    ],
  },
  {
    chapter: 'throughput-levers',
    question: 'When is it worth putting prefill and decode on separate GPUs?',
    exercises: ['ship-the-cache'],
    points: [
      'It stops prefill from stalling decode, and lets each pool be sized and tuned alone.',
      'Each request’s cache must cross the network, so the link has to be fast.',
      'It pays with long prompts, a strict pace target and many GPUs; try a smaller chunk first.',
    ],
  },
  {
    chapter: 'throughput-levers',
    question: 'What does quantizing the weights or the cache buy, and how do you check the damage?',
    exercises: ['one-gpu-six-times', 'pick-the-lever'],
    points: [
      'There are fewer bytes to read and more room for requests; prefill speeds up only with 8-bit arithmetic (fp8 or W8A8), on a card that has it.',
      'Published losses are small at eight bits and larger at four.',
      'Compare answers on your own questions, and say “unmeasured” until you have.',
    ],
  },
  {
    chapter: 'throughput-levers',
    question: 'How does speculative decoding work, and when does it make things worse?',
    exercises: ['speculation-gain'],
    points: [
      'A cheap model drafts tokens, and the real one checks them in a single pass.',
      'Answers are as good as before, and the gain depends on how many drafts are accepted.',
      'Under heavy load the checking is limited by arithmetic, and low acceptance then costs capacity.',
    ],
  },
  {
    chapter: 'throughput-levers',
    question: 'When does prefix caching help, and how do you keep the hits across replicas?',
    exercises: ['pick-the-lever'],
    points: [
      'It skips prefill for prompts that open identically, so shared text must come first.',
      'Each replica has its own cache, so route the same prefix to the same replica.',
      'Guard against a hot replica by spilling over when it is overloaded.',
    ],
  },
  {
    chapter: 'throughput-levers',
    question: 'Would you split the model across GPUs, or add replicas?',
    exercises: ['split-or-copy'],
    points: [
      'Split when the model does not fit, or a step is too slow for the target.',
      'Splitting costs communication in every layer, and needs a fast link.',
      'Otherwise copy: replicas scale cleanly and fail separately.',
    ],
  },
  {
    chapter: 'throughput-levers',
    question: 'Given peak requests a second and token lengths, how many GPUs do you need?',
    exercises: ['size-a-fleet', 'slot-capacity', 'littles-law'],
    points: [
      'Little’s law turns the rate and the latency into requests in flight.',
      'Divide by what one replica holds within both its memory and the latency target.',
      'Add headroom for clumps and a lost replica, and confirm it with a load test.',
    ],
  },
  {
    chapter: 'overload',
    question: 'Replicas take minutes to start. What do you scale on?',
    exercises: ['cold-start-backlog'],
    points: [
      'Not GPU utilisation, which reads near 100% at any load.',
      'Requests in flight rises early; the queue alone comes late and oscillates.',
      'A sudden spike needs headroom or shedding, since no signal beats a cold start.',
    ],
  },
  {
    chapter: 'overload',
    question: 'You are getting 429s at peak. Design the limits, timeouts and retries.',
    exercises: ['set-the-limit', 'end-the-storm'],
    points: [
      'Set the limit so that whatever is admitted finishes well inside the timeout.',
      'Retry in one layer, with backoff, jitter and a budget, and never a validation error.',
      'A timeout must cancel the work, and steady refusals mean more replicas.',
    ],
  },
  {
    chapter: 'latency-budget',
    question: 'Design a serving system to a latency target and a budget.',
    exercises: ['size-a-fleet', 'token-price'],
    points: [
      'Start from the traffic, and set separate p99 budgets for TTFT and ITL.',
      'Size it from memory and Little’s law, then take the levers in order of their cost in accuracy.',
      'Price it by the token at that p99, and say how you will test it and shed load.',
    ],
  },
  {
    chapter: 'measuring-p99',
    question: 'Why p99 and not the mean, and where does the tail come from?',
    exercises: ['interpolate', 'rank-the-tails'],
    points: [
      'Latency is lopsided, so the mean hides the slow requests that people remember.',
      'The tail comes from queueing, long requests, stalls and preemption.',
      'Quote it with p50 and its window; percentiles neither add nor average.',
    ],
  },
  {
    chapter: 'reading-metrics',
    question: 'Latency jumped and the model did not change. What do you look at first?',
    exercises: ['queue-share', 'name-the-phase', 'backlog-wait'],
    points: [
      'Split the time into queue and inference.',
      'If it is queue, set load against capacity and look at the cache.',
      'If it is inference, look at lengths, batch size and the GPU’s clock.',
    ],
  },
  {
    chapter: 'gpu-signals',
    question: 'Which objectives do you promise, which metrics do you chart, and what pages someone?',
    exercises: ['build-the-alerts', 'bucket-p99'],
    points: [
      'Promise p99 TTFT, p99 ITL and an error rate, each over a stated window.',
      'Chart queue against inference, running and waiting, cache use, and tokens a second.',
      'Page on missed targets, a standing queue, preemption and throttling, never on utilisation.',
    ],
  },
  {
    chapter: 'measuring-p99',
    question: 'How do you run a load test whose numbers can be trusted?',
    exercises: ['capped-tester', 'miss-the-tail', 'count-the-goodput'],
    points: [
      'Send on an open loop, with real prompt and answer lengths.',
      'Send thousands of requests, repeat the run, and report the spread.',
      'Count failures as misses, and say what the tool means by ITL.',
    ],
  },
];

export const spoken = (
  title: string,
  prompt: string,
  points: string[],
  rubric: Exercise['rubric'] = ['communication'],
): Exercise => ({
  title,
  revision: 1,
  rubric,
  offersNewNumbers: false,
  variant: () => ({
    kind: 'explain',
    prompt,
    checklist: points,
    hints: [`A good answer begins: “${points[0]}”`],
    solution: `“${points.join(' ')}”`,
  }),
});

/** Counting from 1. */
export function askExercise(number: number): Exercise {
  const asked = QUESTIONS[number - 1];
  if (!asked) throw new InputError(`There is no interview question ${number}`);
  return spoken(`Interview question ${number}`, asked.question, asked.points);
}
