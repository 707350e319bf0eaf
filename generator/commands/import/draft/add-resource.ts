// Works out the text of a product file with one more resource in it.
import { diagnostic, InputError } from '../../../compiler/diagnostics/diagnostic.js';
import { locate, wasWritten } from '../../../compiler/diagnostics/positions.js';
import { deepEqual, type Value } from '../../../core/index.js';
import type { Product, Resource } from '../../../compiler/model/types.js';
import { loadProduct } from '../../../build/load-product.js';
import type { ApiDefinition } from '../../../compiler/keys/api.js';
import type { FieldDefinition } from '../../../compiler/keys/field.js';
import { editList } from '../../../formats/yaml/edit.js';
import { toYaml } from '../../../formats/yaml/write.js';
import { excludeIfIncomplete } from '../incomplete.js';
import { ownFileFor, schemaComment, type Destination } from './destination.js';
import { Unsupported } from './unsupported.js';
import { giveWay, objectionsTo } from './reserved.js';
import type { Draft, Importable } from './draft.js';
import { countFields } from './size.js';

/** Past this many fields, fewer levels of recursive types are kept. */
const MANY_FIELDS = 2000;
/** The largest of Google's resources that can be imported has under 15,000. More would take many seconds. */
const MOST_FIELDS = 16_000;

/** The named types that some definitions use, directly or through other types. */
function typesUsedBy(
  users: FieldDefinition[],
  types: FieldDefinition[],
  used = new Set<string>(),
): Set<string> {
  for (const user of users) {
    const items = [user.item_type ?? [], user.value_type ?? []].flat();
    const parts = items.map((item) => (typeof item === 'string' ? { type: item } : item));
    const names = [user.type ?? '', ...(user.include ?? [])].filter((name) => !used.has(name));
    for (const name of names) used.add(name);
    const named = types.filter((type) => names.includes(type.name ?? ''));
    typesUsedBy([...parts, ...(user.properties ?? []), ...named], types, used);
  }
  return used;
}

/** The types that go with a resource that is replaced, since nothing else uses them. */
function typesOnlyOf({ resources, types = [] }: ApiDefinition, name: string): string[] {
  const usedBy = (isOwn: boolean) =>
    typesUsedBy(
      resources
        .filter((resource) => (resource.name === name) === isOwn)
        .flatMap((resource) => [
          { include: resource.include, properties: resource.properties },
          ...(resource.parameters ?? []),
          ...(resource.virtual_fields ?? []),
        ]),
      types,
    );
  const own = usedBy(true);
  const kept = typesUsedBy(
    types.filter((type) => !own.has(type.name ?? '')),
    types,
    usedBy(false),
  );
  return types.map((type) => type.name ?? '').filter((type) => own.has(type) && !kept.has(type));
}

/** Shares the file's types where they are the same, and picks other names where they are not. */
function draftBeside(existing: FieldDefinition[], draft: (takenNames: Set<string>) => Draft): Draft {
  const namesake = (type: FieldDefinition) => existing.find(({ name }) => name === type.name);
  const taken = new Set<string>();
  for (;;) {
    const { resource, types } = draft(taken);
    const clashes = types.filter(
      (type) => namesake(type) && !deepEqual(type as Value, namesake(type) as Value),
    );
    if (clashes.length === 0) return { resource, types: types.filter((type) => !namesake(type)) };
    for (const { name = '' } of clashes) taken.add(name);
  }
}

export function refuseOverwrite({ definition }: Destination, name: string): void {
  const existing = definition.resources.find((resource) => resource.name === name);

  if (existing) throw new InputError([diagnostic('resource-exists', locate(existing, 'name'), { name })]);
}

interface Attempt {
  draft: Draft;
  /** By path from the root. */
  texts: Map<string, string>;
  /** Present if they are valid. */
  built?: { product: Product; resource: Resource };
  problem?: string;
}

function attempt(root: string, destination: Destination, draft: Draft, staleTypes: string[]): Attempt {
  const { id, file, definition } = destination;
  const { name } = draft.resource;
  const withTypes = editList(file, destination.text, {
    key: 'types',
    above: wasWritten(definition, 'resources') || destination.isNew ? 'resources' : 'versions',
    remove: staleTypes,
    add: draft.types,
  });
  const ownFile = ownFileFor(root, destination, name);
  const texts = new Map(destination.changed).set(file, withTypes);
  if (ownFile) texts.set(ownFile, schemaComment(root, 'resource') + toYaml(draft.resource));
  else
    texts.set(file, editList(file, withTypes, { key: 'resources', remove: [name], add: [draft.resource] }));
  if (texts.get(file) === destination.text && !destination.changed.has(file)) texts.delete(file);
  const { product, diagnostics } = loadProduct(root, id, texts);
  const resource = product?.resources.find((candidate) => candidate.name === name);
  const problem = diagnostics.find(({ severity }) => severity === 'error')?.message;
  return {
    draft,
    texts,
    problem,
    built: product && resource && !problem ? { product, resource } : undefined,
  };
}

/** The files that change when the collection is added, in place of any resource of that name, and that resource. */
export async function withResource(
  root: string,
  destination: Destination,
  source: Importable,
  withIncomplete = false,
): Promise<{ texts: Map<string, string>; resource: Resource }> {
  const { name } = source;
  const { definition, version } = destination;
  const stale = typesOnlyOf(definition, name);
  const kept = (definition.types ?? []).filter((type) => !stale.includes(type.name ?? ''));
  const isBetaOnly = version.name === 'beta' && definition.versions.some((other) => other.name === 'ga');
  const atDepth = (maxDepth: number, mostFields: number) => {
    const draft = draftBeside(kept, (takenNames) =>
      source.draft({ name, baseUrl: version.base_url, maxDepth, takenNames }),
    );
    if (isBetaOnly) draft.resource.min_version = 'beta';
    const fields = countFields({ ...draft, types: [...kept, ...draft.types] }, mostFields);
    return fields > mostFields ? undefined : attempt(root, destination, draft, stale);
  };
  let current = atDepth(2, MANY_FIELDS);
  if (!current?.built) current = atDepth(1, MOST_FIELDS);
  if (!current) throw new Unsupported(`it would have more than ${MOST_FIELDS} fields`);
  const renamed = new Set<FieldDefinition>();
  while (current.built) {
    const { draft, built } = current;
    const objections = await objectionsTo(root, built.product, built.resource);
    if (objections[0] && !giveWay(draft, built.resource, objections, renamed))
      throw new Unsupported(objections[0].message);
    if (objections.length === 0) {
      const others = definition.resources.filter((other) => other.name !== name);
      if (!withIncomplete) excludeIfIncomplete(draft.resource);
      draft.resource.examples = [source.example(built.resource, built.product, others)];
    }
    current = attempt(root, destination, draft, stale);
    if (current.built && draft.resource.examples)
      return { texts: current.texts, resource: current.built.resource };
  }
  throw new Unsupported(`its definition would not be valid: ${current.problem}`);
}
