import { download } from '../layout/download.ts';
import { progressStore } from './use-progress.ts';

export async function exportProgress(): Promise<void> {
  const { writeBackup } = await import('#progress/backup.ts');
  download('latency-lab-progress.json', writeBackup(progressStore.current().entries), 'application/json');
}
