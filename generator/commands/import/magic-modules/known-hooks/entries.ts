// The data files that say what Magic Modules' hooks do. docs/how-to/known-hooks.md explains how to write one.
import { join } from 'node:path';
import { remembered } from '../../../../compiler/collections.js';
import { InputError, type Diagnostic } from '../../../../compiler/diagnostics/diagnostic.js';
import { apiSchema } from '../../../../compiler/keys/api.js';
import {
  mapOf,
  optionalMap,
  optionalRecord,
  optionalText,
  optionalTexts,
  record,
  text,
} from '../../../../compiler/keys/builders.js';
import { fieldSchema } from '../../../../compiler/keys/field.js';
import { resourceSchema } from '../../../../compiler/keys/resource.js';
import { Type, type Static } from '@sinclair/typebox';
import { loadDocument } from '../../../../compiler/load/document.js';
import { namesIn } from '../../../../compiler/load/layout.js';
import type { Mapping } from '../../../../formats/magic-modules/folder.js';
import { PACKAGE_ROOT } from '../../../../installation.js';

export const DATA_FOLDER = join(PACKAGE_ROOT, 'generator/commands/import/magic-modules/known-hooks');

/** A patch has a definition's keys. Its values are checked with the resource that it is applied to. */
const patchOf = ({ properties }: { properties: object }, description: string) =>
  Type.Unsafe<Mapping>({
    type: ['object', 'null'],
    description,
    properties: Object.fromEntries(Object.keys(properties).map((key) => [key, {}])),
    additionalProperties: false,
  });

const fieldPatch = patchOf(fieldSchema, 'Keys of a field. Null removes the field.');
const hash = text('The start of its SHA-256.');

const entry = record('What some hooks do.', {
  resources: optionalTexts('The resources that it is about. Defaults to any that has its gaps.'),
  closes: optionalTexts('Gaps that a resource must all have.'),
  closes_any: optionalTexts('Gaps of which it must have one.'),
  does: optionalText('What the hooks do, or why they change no behaviour.'),
  resource: Type.Optional(patchOf(resourceSchema, 'Keys of the resource.')),
  field: Type.Optional(fieldPatch),
  fields: optionalMap('Fields by dotted path.', fieldPatch),
  versions: Type.Optional(apiSchema.properties.versions),
  terraform: optionalMap("Keys of the resource in Terraform's override file.", Type.Unknown()),
  differs: optionalText('How the result differs from the official provider, and why that does no harm.'),
  lacks: optionalRecord('The gaps stay open.', {
    missing: text('The behaviour that we cannot state.'),
    next_step: text('The smallest step that would close the gap.'),
  }),
  pins: optionalMap('The files that it describes, by their paths from mmv1/.', hash),
});

export type Entry = Static<typeof entry> & {
  /** Its file and its place there. */
  origin: { file: string; index: number };
};

function read<T>(file: string, schema: object & { static?: T }): T {
  const diagnostics: Diagnostic[] = [];
  const data = loadDocument<T>(DATA_FOLDER, file, schema, diagnostics);
  if (data === undefined || diagnostics.length > 0) throw new InputError(diagnostics);
  return data;
}

const entryList = Type.Array(entry);

export const readEntries = (file: string): Entry[] =>
  read<Static<typeof entryList>>(file, entryList).map((one, index) => ({ ...one, origin: { file, index } }));

export const dataFiles = remembered((folder: 'common' | 'products') =>
  namesIn(join(DATA_FOLDER, folder)).map((name) => `${folder}/${name}`),
);

const entriesIn = remembered(readEntries);

/** The product's own come first, so that they can take a gap from a common one. */
export const entriesFor = (product: string): Entry[] =>
  [
    ...dataFiles('products').filter((file) => file === `products/${product}.yaml`),
    ...dataFiles('common'),
  ].flatMap(entriesIn);

export const CONVERTED_FILE = 'converted.yaml';
const convertedPins = mapOf('Hooks by name.', mapOf('Files.', hash));
const pinsIn = remembered((file: string) => read<Static<typeof convertedPins>>(file, convertedPins));

/** The files of a hook that `convert/` restates, since that takes more than data can say. */
export const pinsOfConverted = (hook: string): Record<string, string> =>
  Object.hasOwn(pinsIn(CONVERTED_FILE), hook) ? (pinsIn(CONVERTED_FILE)[hook] ?? {}) : {};
