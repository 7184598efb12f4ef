/** What a mark or a word stands for, which decides its colour. */
export type Idea = 'wait' | 'prefill' | 'decode' | 'kv' | 'fail' | 'ink' | 'muted';
