// A link's fragment is never sent to a server, so whatever it holds stays with the people who have it.
import { hashOf } from './hash.ts';
import { InputError } from './input-error.ts';

/** Longer links are cut short by some chat and mail programs. */
export const MAX_LINK_CHARACTERS = 16_000;

const checksum = (text: string) => hashOf(text).toString(36);

/** The value as base64url JSON, and a checksum. */
export function toFragment(value: unknown): string {
  const bytes = Array.from(new TextEncoder().encode(JSON.stringify(value)), (byte) =>
    String.fromCharCode(byte),
  );
  const body = btoa(bytes.join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `#s=${body}.${checksum(body)}`;
}

/** Undefined if the fragment is not one of ours. */
export function fromFragment(fragment: string): unknown {
  if (!fragment.startsWith('#s=')) return undefined;
  const [body, sum] = fragment.slice(3).split('.');
  try {
    if (sum !== checksum(body)) throw new Error();
    return JSON.parse(
      new TextDecoder().decode(
        Uint8Array.from(atob(body.replaceAll('-', '+').replaceAll('_', '/')), (letter) =>
          letter.charCodeAt(0),
        ),
      ),
    );
  } catch {
    throw new InputError('This link is damaged, or was cut short. Ask for it again.');
  }
}
