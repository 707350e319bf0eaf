// Moves the resources that the generated provider has to it, and leaves the others with hashicorp/google.
import { resolve } from 'node:path';
import { diagnostic, type Diagnostic } from '../../../compiler/diagnostics/diagnostic.js';
import { byText } from '../../../compiler/diagnostics/report.js';
import { foldersIn } from '../../../compiler/load/layout.js';
import { keepingLayout, withItsLines } from '../../../formats/hcl/edits.js';
import {
  attributeNamed,
  textAt,
  type Block,
  type Edit,
  type SourceFile,
} from '../../../formats/hcl/syntax.js';
import { PACKAGE_ROOT } from '../../../installation.js';
import { raisedAt } from '../findings.js';
import {
  checkPrefix,
  conclude,
  fromDefinitions,
  type MigrationOptions,
  type Migration,
  type ModuleMigration,
} from '../migration.js';
import {
  checkSurroundings,
  declaredInJson,
  editsIn,
  findSubjects,
  isData,
  movedBlock,
  providerEdits,
  retypedReferences,
  retyped,
  type FileEdit,
  type Subject,
} from '../subjects.js';
import { folderOf, readWorkspace, type Module, type Workspace } from '../workspace.js';
import { configurationEdits } from './configure.js';
import type { Configuration, Declarations } from './declarations.js';
import { checkAttributes } from './lacking.js';
import { loadGenerated, OFFICIAL_PREFIX, type Generated, type ProviderType } from './types.js';
import { Wiring } from './wiring.js';

type Candidate = Subject<ProviderType> & { official: Configuration };

/** The configuration that a block uses, if it is one of an official provider. */
function officialOf(file: SourceFile, block: Block, declarations: Declarations): Configuration | undefined {
  const named = attributeNamed(block, 'provider');
  const found = declarations.configurationAt(
    named ? textAt(file, named.value) : (block.labels[0]?.text.split('_')[0] ?? ''),
  );
  return found?.provider === 'generated' ? undefined : found;
}

function candidatesIn(module: Module, generated: Generated, wiring: Wiring): Candidate[] {
  const subjects = [
    ...findSubjects(module, 'resource', generated.resource),
    ...findSubjects(module, 'data', generated.data),
  ];
  return subjects.flatMap((subject) => {
    const official = officialOf(subject.file, subject.block, wiring.of(module));
    if (!official) return [];
    const message = wiring.obstacleIn(module);
    if (message)
      subject.findings.refuse(subject.file, subject.block, {
        message,
        advice: 'Change that, and run this again.',
      });
    checkSurroundings(subject, module);
    checkAttributes(subject, module);
    return { ...subject, official };
  });
}

function subjectEdits(subject: Candidate, module: Module, wiring: Wiring): FileEdit[] {
  const { file, block, type, official } = subject;
  const spell = (current?: string) => wiring.of(module).reference(wiring.aliasOf(module, official), current);
  const isImplied = !attributeNamed(block, 'provider') && type.to.startsWith(`${spell()}_`);
  const edits = isImplied ? [] : providerEdits(subject, spell);
  // A type that keeps its name needs no `moved` block: Terraform hands its state to the provider that the block names.
  if (type.from !== type.to)
    edits.push(
      retyped(file, block.labels[0] ?? block, type),
      ...(isData(subject) ? [] : [movedBlock(file, block, subject)]),
    );
  return edits.map((edit) => ({ file, edit }));
}

function modulesLeft(module: Module, wiring: Wiring, { broken }: Workspace): Diagnostic[] {
  return wiring.calls.flatMap(({ caller, callee, file, block, source }) => {
    const folder = folderOf(module.folder, source);
    if (caller !== module || callee || !source || broken.some((other) => other.folder === folder)) return [];
    return raisedAt(file, block, (at) =>
      diagnostic(folder === undefined ? 'module-left' : 'module-left/outside', at, { source }),
    );
  });
}

/** An import uses the provider of its resource. */
function importEdits(file: SourceFile, block: Block): Edit[] {
  const provider = attributeNamed(block, 'provider');
  return provider ? [{ ...withItsLines(file, provider), text: '' }] : [];
}

function adviceFor(
  migrations: Map<Module, ModuleMigration<ProviderType>>,
  generated: Generated,
  wiring: Wiring,
): string[] {
  const { prefix, rootPrefix, source } = generated;
  const modules = [...migrations.keys()];
  const others = modules.flatMap((module) =>
    (['resource', 'data'] as const).flatMap((mode) =>
      wiring
        .of(module)
        .blocks(mode)
        .flatMap(({ file, item }) => {
          const type = item.labels[0]?.text ?? '';
          return officialOf(file, item, wiring.of(module)) && !generated[mode].has(type)
            ? `${mode === 'data' ? 'data.' : ''}${type}`
            : [];
        }),
    ),
  );
  const stay =
    others.length > 0
      ? [
          `These stay with the official provider, as ${source} has no such types: ${[...new Set(others)].sort(byText).join(', ')}.`,
        ]
      : [];
  if ([...migrations.values()].every(({ moved }) => moved.length === 0)) return stay;
  const unconfigured = modules.filter(
    (module) =>
      wiring.callsTo(module).length === 0 &&
      wiring.pairingsOf(module).some(({ official }) => wiring.isFromCaller(module, official)),
  );
  return [
    ...stay,
    ...(prefix === rootPrefix
      ? []
      : [`Generate the provider with \`terraform: { prefix: ${prefix} }\` in products/provider.yaml.`]),
    `Install ${source}, and run \`terraform init\`.${prefix === OFFICIAL_PREFIX ? '' : ' The `moved` blocks need Terraform 1.8.'}`,
    ...unconfigured.map(
      (module) =>
        `The module in ${module.folder} does not configure its provider. If a configuration outside this folder calls it, give that one a provider "${wiring.of(module).ownName}" block.`,
    ),
  ];
}

export async function migrateProvider(options: MigrationOptions): Promise<Migration> {
  checkPrefix(options.prefix);
  const workspace = await readWorkspace(options.folder);
  const { modules, parse } = workspace;
  const named = resolve(options.root ?? '.');
  const root = foldersIn(`${named}/products`).length > 0 ? named : PACKAGE_ROOT;
  const generated = fromDefinitions(workspace.folder, root, () => loadGenerated(root, options.prefix));
  const candidates = new Map<Module, Candidate[]>();
  const movedIn = (module: Module) =>
    candidates.get(module)?.filter(({ findings }) => findings.refusals.length === 0) ?? [];
  const wiring = new Wiring(workspace, generated, (module) =>
    movedIn(module).map(({ official }) => official),
  );
  for (const module of modules) candidates.set(module, candidatesIn(module, generated, wiring));
  const types = [...new Set([...generated.resource.keys(), ...generated.data.keys()])];

  const migrate = (module: Module): ModuleMigration<ProviderType> => {
    const moved = movedIn(module);
    const renamings = moved.flatMap((subject) => retypedReferences(module, subject));
    const edits = [
      ...renamings,
      ...moved.flatMap((subject) => subjectEdits(subject, module, wiring)),
      ...configurationEdits({ module, modules, wiring, generated, parse, renamings }),
    ];
    return {
      moved,
      texts: new Map(
        module.files.map((file) => [file.path, keepingLayout(file, editsIn(file, edits), parse)]),
      ),
      diagnostics: [
        ...(candidates.get(module) ?? []).flatMap(({ findings }) => findings.refusals),
        ...declaredInJson(module, types),
        ...modulesLeft(module, wiring, workspace),
      ],
    };
  };
  const migrations = new Map(modules.map((module) => [module, migrate(module)]));
  return conclude(
    workspace,
    { types, modules: migrations, importEdits, advice: adviceFor(migrations, generated, wiring) },
    options.write,
  );
}
