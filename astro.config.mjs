import { unified } from '@astrojs/markdown-remark';
import mdx from '@astrojs/mdx';
import react from '@astrojs/react';
import { defineConfig } from 'astro/config';
import rehypeKatex from 'rehype-katex';
import remarkMath from 'remark-math';
import { keepUnits } from './src/text/format.ts';
import { finishSite } from './scripts/finish-site.js';
import { base } from './scripts/base-path.js';

/** Keeps numbers with their units, and puts links from the site's root under its sub-path. */
const remarkHouseStyle = () =>
  function visit(node) {
    if (node.type === 'text') node.value = keepUnits(node.value);
    if (node.type === 'link') node.url = node.url.replace(/^\//, base);
    node.children?.forEach(visit);
  };

/** What every chapter loads anyway compresses better as one file, with all that it imports. */
const oneChunk = (name, test) => ({ codeSplitting: { groups: [{ name, test }] } });

export default defineConfig({
  base,
  site: process.env.SITE_URL,
  outDir: 'dist/site',
  trailingSlash: 'always',
  // The default joins words across line breaks beside tags.
  compressHTML: true,
  devToolbar: { enabled: false },
  integrations: [react(), mdx(), finishSite()],
  markdown: {
    // Prose has prices in it, so inline maths takes two dollar signs too.
    processor: unified({
      remarkPlugins: [[remarkMath, { singleDollarTextMath: false }], remarkHouseStyle],
      rehypePlugins: [rehypeKatex],
    }),
  },
  vite: {
    environments: {
      client: {
        build: {
          rolldownOptions: {
            output: oneChunk(
              'kit',
              /components\/(charts\/(Figure|Key|Mark|marks|axes|Bars)|controls\/(Slider|Segmented)|widgets\/use-view|progress\/use-progress)\.ts|standing\.ts|rubric\.ts/,
            ),
          },
        },
      },
    },
    worker: {
      format: 'es',
      // The engine has no side effects, so a figure loads only the parts that it calls.
      rolldownOptions: {
        treeshake: { moduleSideEffects: (id) => !id.includes('/src/engine/') },
        output: oneChunk(
          'engine',
          /src\/engine\/(simulate|defaults|stats\/(seeds|latencies))\.ts|content\/(bot|scenario-of)/,
        ),
      },
    },
  },
});
