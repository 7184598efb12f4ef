import { createKeptStore } from '#storage/kept-store.ts';

export const keptStores = {
  /** Lasts through a reload and Back. Two tabs never share a value. */
  tab: createKeptStore(() => sessionStorage),
  /** Lasts until it is erased, and is the same in every tab. */
  browser: createKeptStore(() => localStorage),
};

/** Set and at once removed, which tells the other tabs to erase what only they can reach. */
export const ERASE_SIGNAL = 'latency-lab:erase';

export const eraseStores = () => Object.values(keptStores).forEach((store) => store.erase());
const refreshStores = () => Object.values(keptStores).forEach((store) => store.refresh());

if (!import.meta.env.SSR) {
  addEventListener('storage', ({ key, newValue }) =>
    key === ERASE_SIGNAL && newValue ? eraseStores() : refreshStores(),
  );
  // This page may have come back from the browser's back-forward cache.
  addEventListener('pageshow', refreshStores);
}
