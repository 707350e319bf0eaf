import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { importDirection } from './scripts/import-direction.js';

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
    files: ['generator/**/*.ts', 'templates/pulumi/**/*.ts'],
    ignores: ['**/*.test.ts'],
    extends: [typescript.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  {
    files: ['generator/**/*.ts', 'templates/**/*.ts'],
    ignores: ['**/*.test.ts'],
    plugins: { modsmith: { rules: { 'import-direction': importDirection } } },
    rules: { 'modsmith/import-direction': 'error' },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
);
