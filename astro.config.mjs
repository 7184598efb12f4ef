import { unified } from '@astrojs/markdown-remark';
import mdx from '@astrojs/mdx';
import { defineConfig } from 'astro/config';
import rehypeKatex from 'rehype-katex';
import remarkMath from 'remark-math';
import { normalizePath } from 'vite';
import { keepUnits } from './src/text/format.ts';
import { finishSite } from './scripts/finish-site.js';
import { reactIslands } from './scripts/react-islands.js';
import { base } from './scripts/base-path.js';

/** Keeps numbers with their units, and puts links from the site's root under its sub-path. */
const remarkHouseStyle = () =>
  function visit(node) {
    if (node.type === 'text') node.value = keepUnits(node.value);
    if (node.type === 'link') node.url = node.url.replace(/^\//, base);
    node.children?.forEach(visit);
  };

/**
 * What is always loaded together compresses better as one file. Each group takes all that it
 * imports, unless an earlier group has.
 */
const chunks = (groups) => ({
  codeSplitting: {
    groups: Object.entries(groups).map(([name, pattern]) => ({
      name,
      test: (id) => pattern.test(normalizePath(id)),
    })),
  },
});

export default defineConfig({
  base,
  site: process.env.SITE_URL?.trim() || undefined,
  outDir: 'dist/site',
  trailingSlash: 'always',
  // The default joins words across line breaks beside tags.
  compressHTML: true,
  devToolbar: { enabled: false },
  integrations: [reactIslands(), mdx(), finishSite()],
  markdown: {
    // Prose has prices in it, so inline maths takes two dollar signs too.
    processor: unified({
      remarkPlugins: [[remarkMath, { singleDollarTextMath: false }], remarkHouseStyle],
      rehypePlugins: [rehypeKatex],
    }),
  },
  vite: {
    // Colours are written with light-dark(), which the minifier rewrites for browsers that lack it.
    build: { cssTarget: ['chrome114', 'firefox115', 'safari16.4'] },
    environments: {
      client: {
        build: {
          rolldownOptions: {
            output: chunks({
              kit: /\/(charts\/(Figure|Key|Mark|marks|axes|Bars|Chart)|content\/bot|DropZone|FileButton|Slider|Segmented|use-view|use-figure|ExerciseCard|Prediction|StorageNotice|SolvedCount|Playback|use-playback)\.tsx?$/,
              cliff: /widgets\/(Queue|Lineup|Morning|Knee|Grid|Replay)\.tsx$/,
            }),
          },
        },
      },
    },
    worker: {
      format: 'es',
      rolldownOptions: {
        // The engine has no side effects, so a figure loads only the parts that it calls.
        treeshake: { moduleSideEffects: (id) => !normalizePath(id).includes('/src/engine/') },
        output: {
          chunkFileNames: '_astro/[hash].js',
          ...chunks({
            engine:
              /\/(engine\/(simulate|defaults|stats\/(seeds|latencies))|content\/(bot|bot-scenarios|controls|exercises)|views\/practice)\.ts$/,
            cliff: /views\/(queue|lineup|morning|knee|grid|replay)\.ts$/,
          }),
        },
      },
    },
  },
});
