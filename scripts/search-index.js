// Cuts the built pages into the passages that src/text/search.ts searches.
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromHtml } from 'hast-util-from-html';
import { toText } from 'hast-util-to-text';
import { normalizePath } from 'vite';

/** The answer key, the presenter's notes and the worksheet, and pages with no text of their own. */
const UNSEARCHED = /^\/(teach\/.+|search\/|assignment\/)$/;
const BLOCKS = ['p', 'li', 'tr', 'dd', 'pre', 'summary'];
const HEADINGS = ['h2', 'h3', 'dt'];

const hasClass = (node, name) => node.properties?.className?.includes(name);
const textOf = (node) =>
  toText(node)
    .replaceAll('\t', ' · ')
    .replace(/[ \r\n]+/g, ' ')
    .trim();

function findAll(node, isWanted) {
  return isWanted(node) ? [node] : (node.children ?? []).flatMap((child) => findAll(child, isWanted));
}
const findTag = (node, tagName) => findAll(node, (each) => each.tagName === tagName)[0];

/** Leaves only what is printed openly, since what is folded away or behind a button may be an answer. */
function dropUnsearched(node, isGlossary) {
  node.children &&= node.children.filter(
    (child) =>
      !(node.tagName === 'details' && child.tagName !== 'summary') &&
      !(isGlossary && child.tagName === 'a') &&
      child.properties?.popover === undefined &&
      !['katex', 'turn', 'eyebrow'].some((name) => hasClass(child, name)) &&
      !['astro-island', 'h1'].includes(child.tagName),
  );
  node.children?.forEach((child) => dropUnsearched(child, isGlossary));
}

/** Of an exercise or a figure, only the title is searched. */
function titlesIn(main, path, page) {
  return findAll(main, ({ properties }) => properties?.dataExercise || properties?.dataWidget).flatMap(
    (card) => {
      const [kind, tagName] = card.properties.dataWidget ? ['figure', 'strong'] : ['exercise', 'h3'];
      const title = findTag(card, tagName);
      return title
        ? [
            {
              path: `${path}#${card.properties.id}`,
              page,
              heading: textOf(title),
              kind,
              blocks: [],
              terms: [],
            },
          ]
        : [];
    },
  );
}

function sectionsIn(main, path, page, kind) {
  const sections = [{ path, page, kind, blocks: [], terms: [] }];
  (function visit(node, parent) {
    const id = HEADINGS.includes(node.tagName) && (node.tagName === 'dt' ? parent : node).properties.id;
    if (id)
      sections.push({ path: `${path}#${id}`, page, heading: textOf(node), kind, blocks: [], terms: [] });
    else if ([...BLOCKS, ...HEADINGS].includes(node.tagName)) {
      sections.at(-1).blocks.push(...[textOf(node)].filter(Boolean));
      sections.at(-1).terms.push(...findAll(node, (each) => hasClass(each, 'term')).map(textOf));
    } else node.children?.forEach((child) => visit(child, node));
  })(main);
  return sections.filter(({ blocks }) => blocks.length > 0);
}

export function passagesOf(path, html) {
  if (UNSEARCHED.test(path)) return [];
  const tree = fromHtml(html);
  const main = findTag(tree, 'main');
  const page = textOf(findTag(tree, 'title')).replace(/ · Latency Lab$/, '');
  if (/^\/incidents\/.+/.test(path)) {
    return [{ path, page: 'Incident drills', heading: page, kind: 'exercise', blocks: [], terms: [] }];
  }
  const kind = path.startsWith('/chapters/') ? 'chapter' : path === '/glossary/' ? 'glossary' : 'other';
  const titles = kind === 'chapter' ? titlesIn(main, path, page) : [];
  dropUnsearched(main, kind === 'glossary');
  return [...sectionsIn(main, path, page, kind), ...titles];
}

export function writeSearchIndex(siteFolder) {
  const passages = globSync('**/index.html', { cwd: siteFolder })
    .sort()
    .flatMap((file) =>
      passagesOf(
        `/${normalizePath(file).replace(/index\.html$/, '')}`,
        readFileSync(join(siteFolder, file), 'utf8'),
      ),
    );
  writeFileSync(join(siteFolder, 'search-index.json'), JSON.stringify(passages));
}
