/**
 * A chapter is served with each exercise's opening question. Where the reader has moved on to another, this hides
 * the served one until its island wakes, so that nobody answers it. `prefix` opens each progress entry's key.
 *
 * Its source is copied into the head of each chapter, so it may use nothing from outside itself.
 */
export function hideServedQuestions(prefix: string): void {
  try {
    const records = Object.entries(localStorage)
      .filter(([key, text]) => key.startsWith(prefix) && text.includes('"kind":"deal"'))
      .map(([, text]) => `#${CSS.escape(JSON.parse(text).exercise)}`);
    const style = document.head.appendChild(document.createElement('style'));
    style.textContent = `astro-island[ssr] :is(${[...new Set(records)]}) { --question-visibility: hidden }`;
  } catch {
    // Storage that is blocked or damaged has its own notice.
  }
}
