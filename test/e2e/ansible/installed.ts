import { afterAll, beforeAll } from 'vitest';
import { scratchRoot } from '../../support/root.js';
import { generateCollection, startStrictEmulator } from './harness.js';
import { runIn } from './linters.js';

/** The shipped collection, from an archive that ansible-galaxy built and installed. Each place has its own emulator. */
export function useInstalledCollection() {
  const collections = scratchRoot();
  const emulators = [];

  async function openPlace() {
    const emulator = await startStrictEmulator();
    emulators.push(emulator);
    return { emulator, collections, folder: scratchRoot(), environment: emulator.environment };
  }

  beforeAll(async () => {
    const [generated, archives] = [await generateCollection(), scratchRoot()];
    await runIn(generated, 'ansible-galaxy', ['collection', 'build', '--output-path', archives]);
    const install = ['collection', 'install', '--offline', '-p', collections, 'modsmith-gcp-0.1.0.tar.gz'];
    await runIn({ collections, collection: archives }, 'ansible-galaxy', install);
  });
  afterAll(() => Promise.all(emulators.map((emulator) => emulator.close())));
  return { collections, openPlace };
}
