// Replaces each built file of a `libraries/` folder with one that holds its whole library. These come as
// hundreds of small files, and finding and loading those would take longer than most runs' own work.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const REQUIRE =
  "import { createRequire as makeRequire } from 'node:module';\nconst require = makeRequire(import.meta.url);";

function licenceOf(folder) {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `== ${folder.split('node_modules/').at(-1)}\n\n${readFileSync(join(folder, file), 'utf8')}`;
}

const { metafile } = await build({
  entryPoints: ['generator/**/libraries/*.ts'],
  outdir: 'dist/generator',
  bundle: true,
  format: 'esm',
  platform: 'node',
  minifyWhitespace: true,
  banner: { js: `// The licences are in ../../LICENSES.txt.\n${REQUIRE}` },
  metafile: true,
  logOverride: { 'empty-glob': 'error' },
});
const packages = Object.keys(metafile.inputs).flatMap(
  (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
);
writeFileSync('dist/generator/LICENSES.txt', [...new Set(packages)].map(licenceOf).join('\n'));

// The Pulumi package is built with the versions that are tested here, and npm never ships a lock file.
copyFileSync('package-lock.json', 'dist/pinned-libraries.json');
