// Where other people's data is.
import { join, resolve } from 'node:path';
import { PACKAGE_ROOT } from '../../generator/installation.js';

export const REFERENCE_DIR = resolve(
  PACKAGE_ROOT,
  process.env.MODSMITH_REFERENCE_DIR || '../shared/reference',
);

export const referencePath = (...parts: string[]): string => join(REFERENCE_DIR, ...parts);

/** A whole checkout of Magic Modules has samples and hook files, which the reference data lacks. */
export const TREE = resolve(process.env.MODSMITH_MAGIC_MODULES || referencePath('magic-modules', '2026'));
