// The JSON Schemas for editors and the reference page, both made from the schemas that the loader checks against.
import { acknowledgementsSchema } from '../generator/commands/diff/acknowledgements.js';
import { emulatorSchema } from '../generator/emulator/index.js';
import { mappingSchema } from '../generator/formats/mapping/index.js';
import { PROVIDER_SCHEMA } from '../generator/build/project.js';
import { describeEntry } from '../generator/compiler/diagnostics/describe.js';
import { apiFileSchema, resourceFileSchema } from '../generator/compiler/load/definition.js';
import { casesSchema } from '../generator/compiler/keys/hooks.js';
import { overridesSchema } from '../generator/compiler/keys/overrides.js';
import { rowsOf, valuesOf, type Row, type Schema } from '../generator/compiler/keys/row.js';
import { ALL_DIAGNOSTICS, TARGETS } from '../generator/targets/registry.js';
import { diffOf, exampleOf, limitsOf } from './key-facts.js';

const plain = (schema: object) => JSON.parse(JSON.stringify(schema)) as Schema;

/** By the stem of the file that each describes. */
export function publishedSchemas(): Record<string, Schema> {
  return {
    api: plain(apiFileSchema),
    resource: plain(resourceFileSchema),
    provider: plain(PROVIDER_SCHEMA),
    ...Object.fromEntries(
      TARGETS.map(({ name, overrideKeys }) => [name, plain(overridesSchema(name, overrideKeys))]),
    ),
    cases: plain(casesSchema),
    emulator: plain(emulatorSchema),
    mapping: plain(mappingSchema),
    'breaking-changes': plain(acknowledgementsSchema),
  };
}

function typeOf(schema: Schema): string {
  if (schema.enum) return schema.enum.map((value) => `\`${value}\``).join(', ');
  if (schema.$ref) return schema.$ref.split('/').at(-1) ?? '';
  if (schema.title === 'Expression') return '[expression](expressions.md)';
  if (schema.else) return `text or ${typeOf(schema.else)}`;
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  const values = valuesOf(schema);
  if (values) return `map of ${typeOf(values)}`;
  return { string: 'text', object: 'mapping' }[schema.type ?? ''] ?? schema.type ?? 'any';
}

type Line = [path: string, row: Row];

/** Rows by key path, depth first. */
function linesOf(schema: Schema, prefix = ''): Line[] {
  if (schema.else && schema.title !== 'Expression') return linesOf(schema.else, prefix);
  const inner = schema.items ?? valuesOf(schema);
  if (inner) return linesOf(inner, `${prefix.slice(0, -1)}${schema.items ? '[]' : '.*'}.`);
  return [...rowsOf(schema)].flatMap(([key, row]) => [
    [prefix + key, row],
    ...linesOf(row.schema, `${prefix}${key}.`),
  ]);
}

function section(title: string, lines: Line[]): string[] {
  if (lines.length === 0) return [];
  const heads = [
    'Key',
    'Value',
    'Meaning',
    ...(lines.some(([, row]) => row.example) ? ['Example', 'In `diff`'] : []),
  ];
  const cellsOf = ([path, row]: Line) => [
    `\`${path}\``,
    typeOf(row.schema),
    [...(row.isRequired ? ['**Required.**'] : []), row.schema.description, ...limitsOf(row)].join(' '),
    exampleOf(row),
    diffOf(row),
  ];
  const table = [heads, heads.map(() => '---'), ...lines.map(cellsOf)].map(
    (cells) => `| ${heads.map((_, column) => cells[column]?.replaceAll('|', '\\|')).join(' | ')} |`,
  );
  return [`## ${title}`, '', ...table, ''];
}

function referencePage(schemas: Record<string, Schema>): string {
  const [api, resource] = [apiFileSchema as Schema, resourceFileSchema];
  const { provider = {}, ...others } = schemas;
  const common = linesOf(plain(overridesSchema('<target>', { product: {}, resource: {}, field: {} })));
  const isOwn = ([path]: Line) => !common.some(([other]) => other === path);
  // Hooks and their cases repeat their shapes, each of which is shown once.
  const isRepeatedHook = ([path]: Line) =>
    /\.(decoder|custom_expand|custom_flatten|pre_delete)(\[\])?\.|\.post_create\.|\.cases\[\]/.test(path);
  return [
    "<!-- Written by `npm run docs` from generator/compiler/keys and the targets' keys. Edit those, not this page. -->",
    '# Reference',
    '',
    'Every key of every file. [Writing definitions](../how-to/definitions.md) explains how they work together, and `docs/schemas/` has the same as JSON Schemas for editors.',
    '',
    'A key has effect in every target unless its row says otherwise. The last column names the [rules](../how-to/reviewing-changes.md) that judge a change to it. "Review" means that `diff` fails until someone acknowledges the change.',
    '',
    ...section(
      'Product (`api.yaml`)',
      linesOf(api).filter(([path]) => !path.startsWith('resources[]')),
    ),
    ...section('Resource', linesOf(resource)),
    ...section('Field', linesOf(api.definitions?.field ?? {})),
    ...section('Packages (`provider.yaml`)', linesOf(provider)),
    ...section(
      'Overrides, in every target',
      common.filter((row) => !isRepeatedHook(row)),
    ),
    ...Object.entries(others)
      .filter(([name]) => name !== 'api' && name !== 'resource')
      .flatMap(([name, schema]) =>
        TARGETS.some((target) => target.name === name)
          ? section(`Overrides, in \`${name}.yaml\` only`, linesOf(schema).filter(isOwn))
          : section(`\`${name}.yaml\``, [
              ...linesOf(schema).filter((row) => name !== 'cases' || !isRepeatedHook(row)),
              ...Object.entries(schema.definitions ?? {}).flatMap(([key, part]) => linesOf(part, `${key}.`)),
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
    'docs/reference/keys.md': referencePage(schemas),
    'docs/reference/diagnostics.md': `${diagnosticsPage()}\n`,
  };
}
