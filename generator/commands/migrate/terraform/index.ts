// Rewrites Terraform configuration from one resource type to the counterpart that a `mapping.yaml` gives it.
import { resolve } from 'node:path';
import { UsageError } from '../../../compiler/diagnostics/diagnostic.js';
import { variablesOf } from '../../../core/index.js';
import { literalText } from '../../../formats/hcl/draft.js';
import {
  attributeNamed,
  constantOf,
  textAt,
  type Block,
  type Edit,
  type SourceFile,
} from '../../../formats/hcl/syntax.js';
import {
  checkPrefix,
  conclude,
  fromDefinitions,
  type MigrationOptions,
  type Migration,
} from '../migration.js';
import { readWorkspace } from '../workspace.js';
import { loadCounterparts, rootWithMappings, type Counterpart } from './counterparts.js';
import { migrateModule } from './module.js';
import { hclNameOf } from './routes.js';

export interface MigrateOptions extends MigrationOptions {
  /** The configuration's own name for the generated provider, where another provider has the usual one. */
  provider?: string;
}

/** What the move needs, and guards that the new type switches on by default. */
function adviceFor(type: Counterpart): string[] {
  const needs =
    'The `moved` blocks change types, which needs Terraform 1.8 and the generated provider: see `modsmith migrate provider`.';
  if (type.kind !== 'resource') return [needs];
  const { from, to } = type.mapping;
  const guards = to.resource.fields
    .filter((field) => field.blocksDelete && field.defaultValue === true)
    .filter(({ name }) => !from.resource.fields.some((field) => field.name === name))
    .map((field) => `${type.to} refuses to be destroyed until you apply ${hclNameOf(field)} = false.`);
  return [needs, ...guards];
}

/** The two types may take the parts of a short id in different orders, so it is spelt out. */
function importEdits(file: SourceFile, block: Block, type: Counterpart): Edit[] {
  const id = attributeNamed(block, 'id')?.value;
  if (type.kind !== 'resource' || !id) return [];
  const [[oldFormat = ''], newFormats] = [
    type.mapping.from.resource.importFormats,
    type.mapping.to.resource.importFormats,
  ];
  const [parts, [newFormat = '']] = [variablesOf(oldFormat), newFormats];
  const [written, constant] = [textAt(file, id), constantOf(id)];
  const isSpeltOut = newFormats
    .map((format) => format.split('{{')[0])
    .some((start) => start && written.startsWith(`"${start}`));
  if (isSpeltOut || parts.join() === variablesOf(newFormat).join()) return [];
  const short = `^${parts.map(() => '([^/]+)').join('/')}$`;
  const long = newFormat.replace(/\{\{%?(\w+)\}\}/g, (_match, name: string) => `$${parts.indexOf(name) + 1}`);
  const text =
    typeof constant === 'string'
      ? literalText(constant.replace(new RegExp(short), long))
      : `replace(${written}, "/${short}/", "${long}")`;
  return [{ ...id, text }];
}

export async function migrateTerraform(options: MigrateOptions): Promise<Migration> {
  const { provider, prefix } = options;
  if (provider !== undefined && !/^[a-z][a-z0-9-]*$/.test(provider))
    throw new UsageError(`"${provider}" is not a provider's local name. Give its key in required_providers.`);
  checkPrefix(prefix);
  const workspace = await readWorkspace(options.folder);
  const root = rootWithMappings(resolve(options.root ?? '.'));
  const counterparts = fromDefinitions(workspace.folder, root, () => loadCounterparts(root, prefix));
  const modules = new Map(
    workspace.modules.map((module) => [
      module,
      migrateModule(module, counterparts, workspace.parse, provider),
    ]),
  );
  const advice = [...modules.values()].flatMap(({ moved }) => moved.flatMap(({ type }) => adviceFor(type)));
  return conclude(
    workspace,
    { types: [...counterparts.keys()], modules, importEdits, advice },
    options.write,
  );
}
