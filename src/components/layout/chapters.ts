import { getCollection } from 'astro:content';
import { href } from './href.ts';

export async function chaptersInOrder() {
  const entries = await getCollection('chapters');
  return entries
    .map((entry) => ({
      ...entry.data,
      entry,
      url: href(`/chapters/${entry.id}/`),
      exercises: [...(entry.body ?? '').matchAll(/<Exercise id="(.+?)"/g)].map(([, id]) => id),
    }))
    .sort((a, b) => a.number - b.number);
}

export type Chapter = Awaited<ReturnType<typeof chaptersInOrder>>[number];
