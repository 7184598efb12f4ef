import { useState } from 'react';

/** Where the clipboard is refused, as on a plain-HTTP host, it shows the text to copy by hand. */
export function CopyButton({ label, text }: { label: string; text(): string | Promise<string> }) {
  const [outcome, setOutcome] = useState<{ copied: boolean; text: string }>();
  async function copy() {
    const made = await text();
    const copied = await (async () => navigator.clipboard.writeText(made))().then(
      () => true,
      () => false,
    );
    setOutcome({ copied, text: made });
    if (copied) setTimeout(() => setOutcome(undefined), 2000);
  }
  return (
    <>
      <button type="button" className="button" onClick={copy}>
        {label}
      </button>
      <span role="status">{outcome?.copied && 'Copied'}</span>
      {outcome && !outcome.copied && (
        <textarea
          readOnly
          aria-label="Copy this"
          value={outcome.text}
          onFocus={({ target }) => target.select()}
        />
      )}
    </>
  );
}
