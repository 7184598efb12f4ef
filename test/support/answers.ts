/** With six decimals, since 1.125 could be taken for 1,125. */
export const typed = (amount) => (Number.isInteger(amount) ? `${amount}` : amount.toFixed(6));

const keyOf = (part) => (part.kind === 'choose' ? part.key : typed(part.value));
const slipsOf = (part) =>
  part.kind === 'choose'
    ? part.options.map(({ id }) => id).filter((id) => id !== part.key && !part.alsoRight?.includes(id))
    : part.mistakes.map(({ value }) => typed(value));

function answersToParts(parts) {
  const right = Object.fromEntries(parts.map((part) => [part.id, keyOf(part)]));
  return {
    right,
    wrong: [{}, ...parts.flatMap((part) => slipsOf(part).map((slip) => ({ ...right, [part.id]: slip })))],
  };
}

/** The reference answer, and the starting state, named mistakes and extremes that must fail. */
export function answersTo(variant, form) {
  const allAt = (end) => Object.fromEntries(variant.controls.map((control) => [control.id, control[end]]));
  const badSettings = () => [form.start, allAt('max'), allAt('min'), ...variant.mistakes];
  switch (variant.kind) {
    case 'estimate':
    case 'choose':
      return { right: keyOf(variant), wrong: ['', '0', ...slipsOf(variant)] };
    case 'explain':
      return {
        right: { note: 'An answer.', ticked: [...variant.checklist.keys()] },
        wrong: [
          { note: '', ticked: [...variant.checklist.keys()] },
          { note: 'An answer.', ticked: [] },
        ],
      };
    case 'order': {
      const right = variant.items.map(({ id }) => id);
      return { right, wrong: [form.items.map(({ id }) => id), right.toReversed()] };
    }
    case 'chain':
      return answersToParts(variant.parts({}));
    case 'diagnose': {
      const works = ({ text }) => variant.solution.toLowerCase().includes(text.toLowerCase());
      const { right, wrong } = answersToParts(variant.parts);
      const fix = variant.fixes.find(works)?.id;
      return {
        right: { ...right, fix },
        wrong: [right, ...wrong.slice(0, 3).map((answer) => ({ ...answer, fix }))],
      };
    }
    case 'alert':
    case 'tune':
      return { right: variant.reference, wrong: badSettings() };
    case 'defend': {
      const citing = (settings, citations = answersToParts(variant.citations(settings)).right) => ({
        runs: [{ settings, readings: [] }],
        cited: 0,
        citations,
        note: '',
        ticked: [],
      });
      const miscited = answersToParts(variant.citations(variant.reference)).wrong.map((citations) =>
        citing(variant.reference, citations),
      );
      return {
        right: citing(variant.reference),
        wrong: [...badSettings().map((settings) => citing(settings)), ...miscited],
      };
    }
  }
}
