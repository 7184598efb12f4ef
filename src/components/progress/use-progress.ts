import { useSyncExternalStore } from 'react';
import { createProgressStore, NO_PROGRESS, type Progress } from '#progress/store.ts';

export const progressStore = createProgressStore(() => localStorage);

if (!import.meta.env.SSR) {
  // Another tab wrote, or this page came back from the browser's back-forward cache.
  addEventListener('storage', progressStore.refresh);
  addEventListener('pageshow', progressStore.refresh);
}

export const useProgress = (): Progress =>
  useSyncExternalStore(progressStore.subscribe, progressStore.current, () => NO_PROGRESS);
