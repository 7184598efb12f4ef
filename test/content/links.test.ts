import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { brokenLinks } from '../../scripts/check-links.js';

test('a link to a missing page or heading is named, with its source file', () => {
  const folder = mkdtempSync(join(tmpdir(), 'links-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const links = ['/', '#top', '/#s=state', '/gone/', '/#nowhere'];
  writeFileSync(join(folder, 'index.html'), links.map((to) => `<a id="top" href="${to}">`).join(''));
  writeFileSync(join(folder, 'chapter.mdx'), '[a link](/gone/)');

  expect(brokenLinks(folder, `${folder}/*.mdx`)).toEqual([
    expect.stringMatching(/chapter\.mdx links to \/gone\/: no such page/),
    expect.stringMatching(/^index\.html links to \/#nowhere: nothing there/),
  ]);
});
