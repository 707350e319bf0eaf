// Runs the commands of a page.
import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { BIN, scratchRoot, shippedFile } from './root.js';

/** Gives the page's code blocks in one language. */
export const blocksOf = (page) => (language) =>
  [...shippedFile(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(
    (match) => match[1],
  );

/** An environment in which `modsmith` is this checkout, and each of `standIns` is a command. */
export function commandsFor(standIns = {}) {
  const scripts = {
    modsmith: '#!/bin/sh\nexec "$NODE" "$MODSMITH_BIN" "$@"\n',
    ...standIns,
  };
  const folder = scratchRoot(scripts);
  for (const name of Object.keys(scripts)) chmodSync(join(folder, name), 0o755);
  return { PATH: [folder, process.env.PATH].join(delimiter), NODE: process.execPath, MODSMITH_BIN: BIN };
}
