// Bundles the generator into `dist/bundle/`. Finding and loading its hundreds of files, and those of some
// libraries, would take longer than most runs' own work. A command still loads only the parts that it needs.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import standalone from 'ajv/dist/standalone/index.js';
import { build } from 'esbuild';
import { overridesSchemaOf } from '../generator/build/product-views.js';
import { PROVIDER_SCHEMA } from '../generator/build/project.js';
import { casesSchema } from '../generator/compiler/keys/hooks.js';
import { apiFileSchema, resourceFileSchema } from '../generator/compiler/load/definition.js';
import { newAjv, prebuiltFile } from '../generator/compiler/load/validators.js';
import { emulatorSchema } from '../generator/emulator/quirks/schema.js';
import { mappingSchema } from '../generator/formats/mapping/schema.js';
import { TARGETS } from '../generator/targets/registry.js';

const BUNDLE = 'dist/bundle';
const BUNDLED_LIBRARIES = ['@sinclair/typebox', 'commander', 'handlebars', 'proper-lockfile'];
const PREBUILT_SCHEMAS = [
  ...[apiFileSchema, resourceFileSchema, PROVIDER_SCHEMA, casesSchema, emulatorSchema, mappingSchema],
  ...TARGETS.map(overridesSchemaOf),
];
const BANNER = `// The licences of bundled libraries are in ../LICENSES.txt.
import { createRequire as makeRequire } from 'node:module';
const require = makeRequire(import.meta.url);`;

function licenceOf(folder: string): string {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name)) ?? 'LICENSE';
  return `== ${folder.split('node_modules/').at(-1)}\n\n${readFileSync(join(folder, file), 'utf8')}`;
}

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8')) as { dependencies: object };
rmSync(BUNDLE, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ['generator/commands/main.ts', 'generator/index.ts', 'generator/targets/kit/own-target.ts'],
  entryNames: '[name]',
  outdir: BUNDLE,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external: Object.keys(dependencies).filter((name) => !BUNDLED_LIBRARIES.includes(name)),
  banner: { js: BANNER },
  metafile: true,
});

for (const schema of PREBUILT_SCHEMAS) {
  const ajv = newAjv({ messages: false, code: { source: true } });
  writeFileSync(join(BUNDLE, prebuiltFile(schema)), standalone.default(ajv, ajv.compile(schema)));
}

const packages = Object.keys(metafile.inputs).flatMap(
  (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
);
writeFileSync('dist/LICENSES.txt', [...new Set(packages)].map(licenceOf).join('\n'));

// The Pulumi package is built with the versions that are tested here, and npm never ships a lock file.
copyFileSync('package-lock.json', 'dist/pinned-libraries.json');
