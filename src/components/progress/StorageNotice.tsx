import { formatCount } from '#text/format.ts';
import { exportProgress } from './export-progress.ts';
import { useProgress } from './use-progress.ts';

export function StorageNotice() {
  const { cannotSave, unreadable } = useProgress();
  // Astro would not know null for React's, and would call this outside React to find out.
  if (!cannotSave && unreadable === 0) return <></>;
  return (
    <p className="storage-notice ui" role="status">
      {unreadable > 0 &&
        `${formatCount(unreadable, 'record')} of your saved progress could not be read (damaged, or from a newer release). Nothing has been overwritten. `}
      {cannotSave && (
        <>
          This browser’s storage is blocked or full, so new answers last only until you leave this page.{' '}
          <button type="button" className="button" onClick={exportProgress}>
            Export them
          </button>
        </>
      )}
    </p>
  );
}
