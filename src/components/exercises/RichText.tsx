import { keepUnits } from '#text/format.ts';

/** An exercise's wording, which may use **bold** and `code`. Never give it a learner's own text. */
export function RichText({ text }: { text: string }) {
  return keepUnits(text)
    .split(/(\*\*.+?\*\*|`.+?`)/)
    .map((part, i) => {
      if (i % 2 === 0) return part;
      return part.startsWith('`') ? (
        <code key={i}>{part.slice(1, -1)}</code>
      ) : (
        <strong key={i}>{part.slice(2, -2)}</strong>
      );
    });
}
