import { glob } from 'astro/loaders';
import { z } from 'astro/zod';
import { defineCollection } from 'astro:content';
import { type Dimension, RUBRIC } from '#grading/rubric.ts';

export const collections = {
  chapters: defineCollection({
    loader: glob({ base: './content/chapters', pattern: '*.mdx' }),
    schema: z.strictObject({
      number: z.int().positive(),
      title: z.string(),
      summary: z.string(),
      minutes: z.int().positive(),
      weighsMost: z.enum(Object.keys(RUBRIC) as Dimension[]),
    }),
  }),
};
