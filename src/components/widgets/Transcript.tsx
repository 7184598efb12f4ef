import './transcript.css';

// Cut at words and punctuation, which is near enough to tokens for a picture.
const TOKENS =
  'Sorry about that. The code in this morning’s email had a typo, and we have now fixed it. Please enter SPRING20 at checkout, and your discount will appear under the subtotal. If you have already paid the full price, do not order again: we will refund the difference within three days.'.match(
    / ?[\w’]+|[.,:]/g,
  )!;

export const TRANSCRIPT_TOKENS = TOKENS.length;

/** A reply with its first `tokens` showing. The rest keeps its room, so nothing shifts. */
export function Transcript({ title, tokens }: { title: string; tokens: number }) {
  return (
    <div className="transcript">
      <b>{title}</b>
      <p>
        {TOKENS.slice(0, tokens).join('')}
        <span data-pending={tokens < TRANSCRIPT_TOKENS}>{TOKENS.slice(tokens).join('')}</span>
      </p>
    </div>
  );
}
