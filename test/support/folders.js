import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** Writes each file under `root`: text as it is, anything else as JSON. */
export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), typeof content === 'string' ? content : JSON.stringify(content));
  }
}

/** A folder that lasts as long as the test. Its name has a space in it, as many users' folders do. */
export function folderOf(files) {
  const root = mkdtempSync(join(tmpdir(), 'latency lab '));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 10 }));
  writeFiles(root, files);
  return root;
}
