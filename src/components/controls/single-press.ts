import type { KeyboardEvent, MouseEvent } from 'react';

/** Props for a button that moves on, so that a double click or a held key moves on only once. */
export const singlePress = (action: () => void) => ({
  onClick: ({ detail }: MouseEvent) => void (detail <= 1 && action()),
  onKeyDown: (event: KeyboardEvent) => void (event.repeat && event.key === 'Enter' && event.preventDefault()),
});
