import { defineConfig } from 'vitest/config';

const MINUTES = 60_000;
/** They replace Node's own modules, so they cannot share the generator's with other files. */
const MOCKING = ['test/unit/pipeline/writing.test.ts', 'test/unit/pulumi/client.test.ts'];

const suite = (name, minutes, options) => ({
  test: {
    name,
    testTimeout: minutes * MINUTES,
    hookTimeout: 1.5 * minutes * MINUTES,
    setupFiles: 'test/support/clean-up.ts',
    ...options,
  },
});

const toolSuite = (name) =>
  suite(name, 30, { include: [`test/${name}/**/*.test.ts`], globalSetup: 'test/support/install-tools.ts' });

export default defineConfig({
  test: {
    // The default keeps a core free, which leaves a two-core machine with one worker.
    maxWorkers: '100%',
    globalSetup: 'test/support/build.ts',
    projects: [
      // Loading the generator again for each file would take a fifth of the time.
      suite('unit', 2, {
        include: ['test/unit/**/*.test.ts', 'templates/**/*.test.ts'],
        exclude: MOCKING,
        isolate: false,
      }),
      suite('unit-mocking', 2, { include: MOCKING }),
      toolSuite('e2e'),
      toolSuite('conformance'),
    ],
  },
});
