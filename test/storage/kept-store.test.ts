import { expect, test } from 'vitest';
import { createKeptStore } from '#storage/kept-store.ts';
import { eraseLarge, readLarge, writeLarge } from '#storage/large-store.ts';

const ANY = { version: 1, isValid: () => true };

function storageWithRoomFor(characters: number) {
  const items = new Map<string, string>();
  const storage = {
    get length() {
      return items.size;
    },
    key: (i: number) => [...items.keys()][i],
    getItem: (key: string) => items.get(key) ?? null,
    removeItem: (key: string) => void items.delete(key),
    setItem(key: string, text: string) {
      if (text.length > characters) throw new Error('Full');
      items.set(key, text);
    },
  };
  return { items, openPage: () => createKeptStore(() => storage as unknown as Storage) };
}

test('a value is read back by the next page, unless its version or shape is wrong', () => {
  const { openPage } = storageWithRoomFor(100);
  openPage().write('a', { b: [1] }, 1);
  expect(openPage().read('a', ANY)).toEqual({ value: { b: [1] } });
  expect(openPage().read('a', { ...ANY, version: 2 })).toBeUndefined();
  expect(openPage().read('a', { ...ANY, isValid: Array.isArray })).toBeUndefined();
  expect(
    openPage().read('a', { ...ANY, isValid: (value) => (value as string).trim() === '' }),
  ).toBeUndefined();
});

test('what full storage refuses lasts for the page, and the older value does not come back', () => {
  const { openPage } = storageWithRoomFor(100);
  const page = openPage();
  page.write('a', 'short', 1);
  page.write('a', 'long'.repeat(50), 1);
  page.refresh();
  expect(page.read('a', ANY)?.value).toBe('long'.repeat(50));
  expect(openPage().read('a', ANY)).toBeUndefined();
});

test('a page takes up what another wrote, and erases only kept values', () => {
  const { items, openPage } = storageWithRoomFor(100);
  const page = openPage();
  page.write('a', 1, 1);
  openPage().write('a', 2, 1);
  page.refresh();
  expect(page.read('a', ANY)?.value).toBe(2);
  items.set('another-site', 'x');
  page.erase();
  expect([page.read('a', ANY), [...items.keys()]]).toEqual([undefined, ['another-site']]);
});

test('with no database a large value lasts in memory, and the writer is told', async () => {
  expect(await writeLarge('rows', [1, 2], 3)).toBe(false);
  expect([await readLarge('rows', 3), await readLarge('rows', 4)]).toEqual([[1, 2], undefined]);
  await eraseLarge();
  expect(await readLarge('rows', 3)).toBeUndefined();
});
