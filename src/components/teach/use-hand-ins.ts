import { useEffect, useState } from 'react';
import { readLarge, writeLarge } from '#storage/large-store.ts';
import { MOST_HAND_IN_BYTES } from '#views/class/assignment.ts';

const KEY = 'gradebook:hand-ins';

interface Copy {
  name: string;
  bytes: ArrayBuffer;
}

/** A chosen file is only a pointer, which breaks when the file moves. One byte too many is enough to refuse it. */
const copyOf = async (file: File): Promise<Copy> => ({
  name: file.name,
  bytes: await file.slice(0, MOST_HAND_IN_BYTES + 1).arrayBuffer(),
});

/** Two learners' files may have one name, and notes and Remove must tell them apart. */
function withOwnNames(copies: Copy[]): Copy[] {
  const taken = new Set<string>();
  return copies.map((copy) => {
    let name = copy.name;
    for (let count = 2; taken.has(name); count++) name = `${copy.name} (${count})`;
    taken.add(name);
    return { ...copy, name };
  });
}

/** The gradebook's files, copied into the browser's storage. `copies` is undefined until they are restored. */
export function useHandIns() {
  const [copies, setCopies] = useState<Copy[]>();
  const [unopened, setUnopened] = useState<string[]>([]);
  useEffect(() => void readLarge<Copy[]>(KEY).then((kept) => setCopies((now) => now ?? kept ?? [])), []);

  async function change(changed: (copies: Copy[]) => Copy[]) {
    const next = changed((await readLarge<Copy[]>(KEY)) ?? []);
    setCopies(next);
    await writeLarge(KEY, next);
  }
  // Each change starts from the last one's result.
  const [queue] = useState(() => {
    let last = Promise.resolve();
    return (step: () => Promise<void>) => (last = last.then(step));
  });

  return {
    copies,
    unopened,
    add: (files: File[]) =>
      queue(async () => {
        const read = await Promise.all(files.map((file) => copyOf(file).catch(() => undefined)));
        setUnopened(files.filter((_, i) => !read[i]).map(({ name }) => name));
        await change((kept) => withOwnNames([...kept, ...read.filter((copy) => copy !== undefined)]));
      }),
    remove: (names: string[]) =>
      queue(() => change((kept) => kept.filter(({ name }) => !names.includes(name)))),
  };
}
