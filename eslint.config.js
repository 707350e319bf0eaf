import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

// Data flows one way. Each layer may import those before it, and none after.
const LAYERS = [
  'diagnostics',
  'schema',
  'load',
  'model',
  'validate',
  'targets',
  'format',
  'write',
  'pipeline',
];
const COMMANDS = [
  'cli',
  'diff',
  'drift',
  'emulator',
  'import',
  'init',
  'manual',
  'mapping',
  'discovery',
  'migrate',
  'verify',
];
const TARGETS = ['terraform', 'pulumi', 'ansible', 'deploymentmanager'];

const forbid = (files, folders) => ({
  files: [files],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            regex: `^(\\.\\./)+(${folders.join('|')})/`,
            message: 'This import runs against the flow of data.',
          },
        ],
      },
    ],
  },
});
const after = (layer) => [...LAYERS.slice(LAYERS.indexOf(layer) + 1), ...COMMANDS];

export default typescript.config(
  { ignores: ['out/', 'dist/', 'test/fixtures/', '.modsmith-cache/'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['generator/**/*.ts', 'templates/pulumi/runtime/**/*.ts'],
    ignores: ['**/*.test.ts'],
    extends: [typescript.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  ...LAYERS.map((layer) => forbid(`generator/${layer}/**`, after(layer))),
  // A target may use the formatter's parsers to check hooks, but never another target.
  ...TARGETS.map((target) =>
    forbid(`generator/targets/${target}/**`, [
      ...after('format'),
      ...TARGETS.filter((other) => other !== target),
    ]),
  ),
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  forbid('templates/**', ['generator(?!/core)']),
  { files: ['**/*.test.ts'], rules: { 'no-restricted-imports': 'off' } },
);
