import { useState } from 'react';

/** Nobody mends more than this by hand, and a text box is slow to show it. */
const MOST_EDITED_CHARACTERS = 200_000;

/** A paste is read at once, and stays to be mended if it is refused. It is never stored, as no file's text is. */
export function PasteBox({ onRead }: { onRead(files: File[]): Promise<boolean> }) {
  const [text, setText] = useState('');
  async function read(whole: string) {
    const shown = whole.length <= MOST_EDITED_CHARACTERS ? whole : '';
    setText(shown);
    if (await onRead([new File([whole], 'Pasted text')])) setText((now) => (now === shown ? '' : now));
  }
  return (
    <>
      <textarea
        aria-label="Paste text"
        placeholder="Or paste text here"
        rows={text ? 6 : 1}
        spellCheck={false}
        value={text}
        onChange={({ target: { value } }) => (text === '' && value.length > 1 ? read(value) : setText(value))}
        onPaste={(event) => {
          if (text !== '') return;
          event.preventDefault();
          void read(event.clipboardData.getData('text'));
        }}
      />
      {text && (
        <button type="button" className="button" onClick={() => read(text)}>
          Read this text
        </button>
      )}
    </>
  );
}
