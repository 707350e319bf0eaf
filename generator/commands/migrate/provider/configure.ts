// Writes what the wiring asks of one module: its requirement, provider blocks and `providers` maps.
import { literalText } from '../../../formats/hcl/draft.js';
import {
  blockAfter,
  entryInto,
  indentUnit,
  keepingLayout,
  laidOut,
  linesInto,
  withItsLines,
} from '../../../formats/hcl/edits.js';
import type { Parse } from '../../../formats/hcl/parse.js';
import {
  attributeNamed,
  blocksNamed,
  contains,
  editedText,
  insertion,
  labelsOf,
  textAt,
  type Block,
  type Edit,
  type SourceFile,
} from '../../../formats/hcl/syntax.js';
import { retyped, type FileEdit } from '../subjects.js';
import { callOf, isTest, type Module } from '../workspace.js';
import { entriesOf, type Configuration, type Declarations, type Placed } from './declarations.js';
import type { Generated } from './types.js';
import { usualAlias, type Passing, type Wiring } from './wiring.js';

export interface Configuring {
  module: Module;
  modules: Module[];
  wiring: Wiring;
  generated: Generated;
  parse: Parse;
  /** The module's renamed references, which a copied block needs too. */
  renamings: FileEdit[];
}

const inFile = (file: SourceFile, ...edits: Edit[]): FileEdit[] => edits.map((edit) => ({ file, edit }));

/** The same block for the generated provider. */
function copyOf(
  { file, item: block }: Placed<Block>,
  alias: string | undefined,
  context: Configuring,
): FileEdit[] {
  const { generated, parse, renamings } = context;
  const declarations = context.wiring.of(context.module);
  const own = renamings.flatMap((other) =>
    other.file === file && contains(block, other.edit) ? other.edit : [],
  );
  const copy = parse(file.path, editedText(file, block, own));
  const inner = copy.items[0] as Block;
  const edits = inner.items.flatMap((item): Edit[] => {
    const mocked = { mock_resource: generated.resource, mock_data: generated.data }[item.name];
    const type = item.kind === 'block' ? mocked?.get(labelsOf(item)) : undefined;
    if (type && item.kind === 'block') return [retyped(copy, item.labels[0] ?? item, type)];
    if (item.name === 'alias' && item.kind === 'attribute' && alias !== undefined)
      return [{ ...item.value, text: literalText(alias) }];
    return mocked || item.name === 'alias' || !declarations.carriesOver(item.name)
      ? [{ ...withItsLines(copy, item), text: '' }]
      : [];
  });
  const named = parse(
    file.path,
    keepingLayout(
      copy,
      [{ ...(inner.labels[0] ?? inner), text: literalText(declarations.ownName) }, ...edits],
      parse,
    ),
  );
  const lacksAlias = alias !== undefined && !attributeNamed(inner, 'alias');
  const text = keepingLayout(
    named,
    lacksAlias ? linesInto(named, named.items[0] as Block, [`alias = ${literalText(alias)}`]) : [],
    parse,
  );
  return inFile(
    file,
    blockAfter(
      file,
      block,
      text
        .replace(/\{\n\n+/, '{\n')
        .replace(/\n\n+\}$/, '\n}')
        .replace(/ \{\s+\}$/, ' {}'),
    ),
  );
}

function requirementEdits(aliases: string[], { module, wiring, generated, parse }: Configuring): FileEdit[] {
  const declarations = wiring.of(module);
  const references = aliases.map((alias) => declarations.reference(alias)).join(', ');
  const expected = aliases.length > 0 ? [`configuration_aliases = [${references}]`] : [];
  const existing = declarations.requirements.get(declarations.ownName);
  if (existing) {
    const { file, item } = existing;
    const { list } = declarations.expectedAliases();
    if (aliases.length === 0) return [];
    if (list) return inFile(file, insertion(list.value.start + 1, `${references}, `));
    return inFile(file, entryInto(file, item.value, expected.join(), entriesOf(item).at(-1)));
  }
  const [head, source] = [`${declarations.ownName} = {`, `source = ${literalText(generated.source)}`];
  const neighbour = [...declarations.requirements.values()].at(-1);
  const isShort = neighbour && !textAt(neighbour.file, neighbour.item).includes('\n') && aliases.length === 0;
  const entry = isShort ? [`${head} ${source} }`] : [head, source, ...expected, '}'];
  const nested = ['required_providers {', ...entry, '}'];
  const [holder] = [...declarations.requirementBlocks(), ...declarations.blocks('terraform')];
  const laidOutFor = ({ file }: { file: SourceFile }, lines: string[]) =>
    laidOut(lines.join('\n'), indentUnit(file, file.items[0] as Block), parse, file.path);
  if (holder) {
    const { file, item } = holder;
    const lines =
      item.name === 'terraform'
        ? [...(item.items.length > 0 ? [''] : []), ...laidOutFor(holder, nested).split('\n')]
        : laidOutFor(holder, entry).split('\n');
    return inFile(file, ...linesInto(file, item, lines, item.items.at(-1)));
  }
  return atTop(declarations, (file) => laidOutFor({ file }, ['terraform {', ...nested, '}']));
}

/** Adds a block above the others, in the file that is most about providers. */
function atTop(declarations: Declarations, text: (file: SourceFile) => string): FileEdit[] {
  const [first] = ['provider', 'resource', 'data', 'module', 'check'].flatMap((name) =>
    declarations.blocks(name),
  );
  if (!first) return [];
  const { file } = first;
  return inFile(file, insertion(withItsLines(file, file.items[0] as Block).start, `${text(file)}\n\n`));
}

/**
 * Stands for a default configuration that has no block, such as an inherited google-beta. With
 * `configuration_aliases` instead, `terraform validate` would no longer pass in the module's own folder.
 */
function emptyBlock(alias: string, declarations: Declarations): FileEdit[] {
  const text = (file: SourceFile) =>
    `provider ${literalText(declarations.ownName)} {\n${indentUnit(file, file.items[0] as Block)}alias = ${literalText(alias)}\n}`;
  const [neighbour] = [...declarations.blocks('provider'), ...declarations.blocks('terraform')];
  if (!neighbour) return atTop(declarations, text);
  return inFile(neighbour.file, blockAfter(neighbour.file, neighbour.item, text(neighbour.file)));
}

/** `pairs` has the called module's reference and the caller's. */
function providersEdits({ file, item: block }: Placed<Block>, pairs: [string, string][]): FileEdit[] {
  const map = attributeNamed(block, 'providers');
  const isPresent = (key: string) => entriesOf(map).some((entry) => textAt(file, entry.key) === key);
  const missing = [...new Map(pairs)].filter(([key]) => !isPresent(key));
  const entries = missing.map(([key, value]) => `${key} = ${value}`);
  if (map)
    return inFile(file, ...entries.map((entry) => entryInto(file, map.value, entry, entriesOf(map).at(-1))));
  // A module inherits each default configuration that its call does not name.
  if (missing.every(([key, value]) => key === value && !key.includes('.'))) return [];
  const lines = ['', 'providers = {', ...entries.map((entry) => `  ${entry}`), '}'];
  return inFile(file, ...linesInto(file, block, lines, block.items.at(-1)));
}

const replacedText = (file: SourceFile, { entry }: Passing) => (entry ? textAt(file, entry.value) : '');

/** A test has providers of its own. Without a copy of a mock, it would make real resources. */
function testEdits(file: SourceFile, context: Configuring): FileEdit[] {
  const { module, modules, wiring } = context;
  const declarations = wiring.of(module);
  const copies = new Map<string | undefined, Configuration>();
  const maps = blocksNamed(file, 'run').flatMap((block) => {
    const [call] = blocksNamed(block, 'module');
    const callee = call ? callOf(module, file, call, modules).callee : module;
    if (!callee) return [];
    const pairs = wiring.pairingsOf(callee).flatMap(({ official, alias }): [string, string][] => {
      const passing = wiring.passing({ caller: module, file, block }, callee, official);
      const own = passing.entry ? usualAlias(passing.configuration) : alias;
      if (!copies.has(own) && declarations.providerBlocks(passing.configuration, [file]).length > 0)
        copies.set(own, passing.configuration);
      return passing.entry
        ? [[wiring.of(callee).reference(alias), declarations.reference(own, replacedText(file, passing))]]
        : [];
    });
    return providersEdits({ file, item: block }, pairs);
  });
  const blocks = [...copies]
    .filter(([alias]) => declarations.providerBlocks({ provider: 'generated', alias }, [file]).length === 0)
    .flatMap(([alias, official]) =>
      declarations.providerBlocks(official, [file]).flatMap((block) => copyOf(block, alias, context)),
    );
  return [...maps, ...blocks];
}

export function configurationEdits(context: Configuring): FileEdit[] {
  const { module, wiring } = context;
  const declarations = wiring.of(module);
  const pairings = wiring.pairingsOf(module);
  const edits = module.files.filter(isTest).flatMap((file) => testEdits(file, context));
  if (pairings.length === 0 && edits.length === 0) return [];
  const expected: string[] = [];
  for (const pairing of pairings.filter(
    ({ alias }, index) => pairings.findIndex((other) => other.alias === alias) === index,
  )) {
    const { official, alias } = pairing;
    if (wiring.isDeclared(module, alias)) continue;
    const blocks = declarations.providerBlocks(official);
    edits.push(...blocks.flatMap((block) => copyOf(block, alias, context)));
    if (blocks.length > 0 || alias === undefined) continue;
    if (official.alias === undefined) edits.push(...emptyBlock(alias, declarations));
    else expected.push(alias);
  }
  for (const call of wiring.calls.filter(({ caller }) => caller === module)) {
    const { file, block, callee = module } = call;
    const pairs = wiring
      .passingsIn(call)
      .map((passing): [string, string] => [
        wiring.of(callee).reference(passing.alias),
        declarations.reference(wiring.aliasOf(module, passing.configuration), replacedText(file, passing)),
      ]);
    edits.push(...providersEdits({ file, item: block }, pairs));
  }
  return [...requirementEdits(expected, context), ...edits];
}
