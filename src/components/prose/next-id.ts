const idsUsed = new WeakMap<object, number>();

/** 1, 2, 3… for each page, so that a build is the same every time. */
export function nextIdOnPage(page: object): number {
  const id = (idsUsed.get(page) ?? 0) + 1;
  idsUsed.set(page, id);
  return id;
}
