import type { Panel } from '#text/panel.ts';

/** What a mark or a word stands for, which decides its colour. */
export type Idea = Panel['lines'][number]['idea'];
