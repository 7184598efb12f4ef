import { progressStore } from './use-progress.ts';

export async function exportProgress(): Promise<void> {
  const { writeBackup } = await import('#progress/backup.ts');
  const link = document.createElement('a');
  link.href = URL.createObjectURL(
    new Blob([writeBackup(progressStore.current().entries)], { type: 'application/json' }),
  );
  link.download = 'latency-lab-progress.json';
  link.click();
}
