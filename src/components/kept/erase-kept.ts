import { eraseLarge } from '#storage/large-store.ts';
import { ERASE_SIGNAL, eraseStores } from './stores.ts';

/** Erases every kept value, small and large, in this tab and the other open ones. */
export async function eraseKept(): Promise<void> {
  eraseStores();
  try {
    localStorage.setItem(ERASE_SIGNAL, 'now');
    localStorage.removeItem(ERASE_SIGNAL);
  } catch {
    // Where storage is blocked, the other tabs have stored nothing.
  }
  await eraseLarge();
}
