import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

// From the top down. A layer may import only from the layers below it.
const LAYERS = [
  ['pages'],
  ['components'],
  ['worker', 'progress', 'cli'],
  ['views'],
  ['content'],
  ['grading', 'importers', 'advice'],
  ['engine'],
  ['text', 'storage'],
];
const REACT_FREE_FROM = 2;

const importRules = LAYERS.flatMap((layer, depth) =>
  layer.map((name) => {
    const above = LAYERS.slice(0, depth + 1)
      .flat()
      .filter((other) => other !== name);
    const patterns = [
      {
        regex: `^(#|(\\.\\./)+(src/)?)(${above.join('|') || '$^'})/`,
        message: `${name} may import only from the layers below it: see docs/architecture.md.`,
      },
      ...(depth >= REACT_FREE_FROM
        ? [{ regex: '^(react|astro)', message: 'Only pages and components draw.' }]
        : []),
      ...(name === 'cli' ? [] : [{ regex: '^node:', message: 'This code also runs in the browser.' }]),
    ];
    return {
      files: [name === 'content' ? 'content/**/*.ts' : `src/${name}/**/*.{ts,tsx,astro}`],
      // A chapter's facts belong to its page.
      ignores: ['content/chapters/**'],
      rules: { 'no-restricted-imports': ['error', { patterns }] },
    };
  }),
);

export default defineConfig(
  { ignores: ['dist', '.astro', 'test-results'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  astro.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } }, rules: { eqeqeq: 'error' } },
  { files: ['src/components/**/*.{ts,tsx}'], ...reactHooks.configs.flat.recommended },
  { files: ['bin/**'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  importRules,
  {
    files: ['src/engine/**'],
    rules: {
      'no-restricted-globals': ['error', 'window', 'document', 'self', 'process', 'Date', 'performance'],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
    },
  },
  {
    files: ['test/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            "ExpressionStatement > CallExpression[callee.object.name='fc'][callee.property.name='assert']",
          message: 'Await fc.assert, or a false property passes.',
        },
      ],
    },
  },
);
