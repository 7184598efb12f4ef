/** A tick or a cross, so that colour is never the only signal. */
export function Mark({ met }: { met: boolean }) {
  return (
    <span role="img" aria-label={met ? 'met' : 'missed'}>
      {met ? '✓' : '✕'}
    </span>
  );
}
