// The JSON Schemas for editors and the reference page, both made from the schemas that the loader checks against.
import { acknowledgementsSchema } from '../generator/commands/diff/acknowledgements.js';
import { emulatorSchema } from '../generator/emulator/index.js';
import { mappingSchema } from '../generator/formats/mapping/index.js';
import { PROVIDER_SCHEMA } from '../generator/build/project.js';
import { describeEntry } from '../generator/compiler/diagnostics/describe.js';
import { apiFileSchema, resourceFileSchema } from '../generator/compiler/load/definition.js';
import { overridesSchema } from '../generator/compiler/keys/overrides.js';
import { ALL_DIAGNOSTICS, TARGETS } from '../generator/targets/registry.js';

export interface JsonSchema {
  description?: string;
  type?: string;
  enum?: string[];
  $ref?: string;
  else?: JsonSchema;
  items?: JsonSchema;
  required?: string[];
  properties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | boolean;
  definitions?: Record<string, JsonSchema>;
}

const plain = (schema: object) => JSON.parse(JSON.stringify(schema)) as JsonSchema;

/** By the stem of the file that each describes. */
export function publishedSchemas(): Record<string, JsonSchema> {
  return {
    api: plain(apiFileSchema),
    resource: plain(resourceFileSchema),
    provider: plain(PROVIDER_SCHEMA),
    ...Object.fromEntries(
      TARGETS.map(({ name, overrideKeys }) => [name, plain(overridesSchema(name, overrideKeys))]),
    ),
    emulator: plain(emulatorSchema),
    mapping: plain(mappingSchema),
    'breaking-changes': plain(acknowledgementsSchema),
  };
}

const valuesOf = ({ additionalProperties: values }: JsonSchema) =>
  typeof values === 'object' ? values : undefined;

function typeOf(schema: JsonSchema): string {
  if (schema.enum) return schema.enum.map((value) => `\`${value}\``).join(', ');
  if (schema.$ref) return schema.$ref.split('/').at(-1) ?? '';
  if (schema.else) return `text or ${typeOf(schema.else)}`;
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  const values = valuesOf(schema);
  if (values) return `map of ${typeOf(values)}`;
  return { string: 'text', object: 'mapping' }[schema.type ?? ''] ?? schema.type ?? 'any';
}

/** Table rows by key path, depth first. */
function rowsOf(schema: JsonSchema, prefix = ''): [path: string, row: string][] {
  const inner = schema.items ?? valuesOf(schema);
  if (inner) return rowsOf(inner, `${prefix.slice(0, -1)}${schema.items ? '[]' : '.*'}.`);
  return Object.entries(schema.properties ?? {}).flatMap(([key, child]) => {
    const meaning =
      `${schema.required?.includes(key) ? '**Required.** ' : ''}${child.description ?? ''}`.replaceAll(
        '|',
        '\\|',
      );
    return [
      [prefix + key, `| \`${prefix}${key}\` | ${typeOf(child)} | ${meaning} |`],
      ...rowsOf(child, `${prefix}${key}.`),
    ];
  });
}

function section(title: string, rows: [string, string][]): string[] {
  return rows.length === 0
    ? []
    : [`## ${title}`, '', '| Key | Value | Meaning |', '|---|---|---|', ...rows.map(([, row]) => row), ''];
}

function referencePage(schemas: Record<string, JsonSchema>): string {
  const { api = {}, resource = {}, provider = {}, ...others } = schemas;
  const common = rowsOf(plain(overridesSchema('<target>', { product: {}, resource: {}, field: {} })));
  const isOwn = ([path]: [string, string]) => !common.some(([other]) => other === path);
  // The four hook keys have one shape, which is shown once.
  const isRepeatedHook = ([path]: [string, string]) =>
    /\.(decoder|custom_expand|custom_flatten)\./.test(path);
  return [
    "<!-- Written by `npm run docs` from generator/compiler/keys and the targets' keys. Edit those, not this page. -->",
    '# Reference',
    '',
    'Every key of every file. [Writing definitions](definitions.md) explains how they work together, and `schemas/` has the same as JSON Schemas for editors.',
    '',
    ...section(
      'Product (`api.yaml`)',
      rowsOf(api).filter(([path]) => !path.startsWith('resources[]')),
    ),
    ...section('Resource', rowsOf(resource)),
    ...section('Field', rowsOf(api.definitions?.field ?? {})),
    ...section('Packages (`provider.yaml`)', rowsOf(provider)),
    ...section(
      'Overrides, in every target',
      common.filter((row) => !isRepeatedHook(row)),
    ),
    ...Object.entries(others).flatMap(([name, schema]) =>
      TARGETS.some((target) => target.name === name)
        ? section(`Overrides, in \`${name}.yaml\` only`, rowsOf(schema).filter(isOwn))
        : section(`\`${name}.yaml\``, [
            ...rowsOf(schema),
            ...Object.entries(schema.definitions ?? {}).flatMap(([key, part]) => rowsOf(part, `${key}.`)),
          ]),
    ),
  ].join('\n');
}

function diagnosticsPage(): string {
  const entries = [...ALL_DIAGNOSTICS].sort(([a], [b]) => a.localeCompare(b, 'en'));
  return [
    "<!-- Written by `npm run docs` from generator/compiler/diagnostics/catalogue and the targets' entries. Edit those, not this page. -->\n# Diagnostics",
    'Every error and warning about a file is printed with a code in brackets, such as `[unknown-key]`. `modsmith explain unknown-key` prints its entry from this page.',
    'Each example adds to a valid product `shop`, whose resource `Widget` has the fields `name` and `colour`. Unless it gives another command, `modsmith validate` reports it.',
    ...entries.map(
      ([code, entry]) => `## ${code}${entry.severity ? ' (warning)' : ''}\n\n${describeEntry(entry)}`,
    ),
  ].join('\n\n');
}

/** By path from the checkout. */
export function manualFiles(): Record<string, string> {
  const schemas = publishedSchemas();
  const files = Object.entries(schemas).map(([name, schema]): [string, string] => [
    `docs/schemas/${name}.schema.json`,
    `${JSON.stringify({ $schema: 'http://json-schema.org/draft-07/schema#', ...schema }, null, 2)}\n`,
  ]);
  return {
    ...Object.fromEntries(files),
    'docs/reference.md': referencePage(schemas),
    'docs/diagnostics.md': `${diagnosticsPage()}\n`,
  };
}
