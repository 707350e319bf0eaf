// Compiling a validator takes longer than most runs spend using it. So the build compiles those of the usual
// files, in a small form that only says yes or no, and the form that explains is compiled for a file that fails.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Ajv, Options, ValidateFunction } from 'ajv';
import { CODE_FOLDER } from '../../installation.js';
import { rememberedFor } from '../collections.js';
import { hashOf } from '../hash.js';

const require = createRequire(import.meta.url);

export function newAjv(options: Options): Ajv {
  const { Ajv } = require('ajv') as typeof import('ajv');
  // The schemas are ours and have tests, so they are not checked again here.
  return new Ajv({ strict: false, validateSchema: false, meta: false, ...options });
}

/** Within the bundle. */
export const prebuiltFile = (schema: object): string => `validator-${hashOf(JSON.stringify(schema))}.cjs`;

export const prebuiltValidator = rememberedFor((schema: object) => {
  const path = join(CODE_FOLDER, prebuiltFile(schema));
  return existsSync(path) ? (require(path) as (data: unknown) => boolean) : undefined;
});

let ajv: Ajv | undefined;

export const explainingValidator = rememberedFor((schema: object): ValidateFunction => {
  ajv ??= newAjv({ allErrors: true, verbose: true, code: { optimize: false } });
  return ajv.compile(schema);
});
