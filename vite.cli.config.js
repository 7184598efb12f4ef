import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };
import { base } from './scripts/base-path.js';
import { emitNotices } from './scripts/licences.js';

// The command is bundled with its libraries, so the package installs with no dependencies.
export default defineConfig({
  base,
  publicDir: false,
  plugins: [emitNotices()],
  define: { 'import.meta.env.PACKAGE_VERSION': JSON.stringify(manifest.version) },
  ssr: { noExternal: true },
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: {
      // CommonJS starts sooner: importing one of Node's modules from ESM loads every part of it.
      output: { format: 'cjs', entryFileNames: 'main.cjs', chunkFileNames: '[name]-[hash].cjs' },
    },
  },
});
