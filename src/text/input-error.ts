/** A fault in what the user supplied. Its message is one line that names the cause and the remedy. */
export class InputError extends Error {
  override name = 'InputError';
}

/** A user's value, shortened and escaped so that it cannot break the line or drive a terminal. */
export function quote(value: unknown): string {
  // No more parts than can show, so that deep nesting cannot overflow the stack.
  let partsLeft = 48;
  const text = (
    JSON.stringify(value, (_, part) => (partsLeft-- > 0 ? part : undefined)) ?? String(value)
  ).replace(/\p{Cc}/gu, '?');
  return text.length > 48 ? `${text.slice(0, 47)}…` : text;
}
