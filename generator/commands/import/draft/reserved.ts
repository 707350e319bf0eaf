// Each target keeps some names for itself. Its own checks say which, and the draft gives way.
import type { Diagnostic } from '../../../compiler/diagnostics/diagnostic.js';
import { itemDefinition } from '../../../compiler/model/named-types.js';
import { camelCase } from '../../../compiler/model/names.js';
import type { Product, Resource } from '../../../compiler/model/types.js';
import { allFields } from '../../../compiler/model/walk.js';
import { loadSettings } from '../../../build/project.js';
import { openTemplates } from '../../../build/templates.js';
import type { FieldDefinition } from '../../../compiler/keys/field.js';
import { TARGETS } from '../../../targets/registry.js';
import { guess } from '../guess.js';
import { lacksRequired } from '../incomplete.js';
import type { Draft } from './draft.js';

/** What the targets refuse in one resource of a product. */
export async function objectionsTo(
  root: string,
  product: Product,
  resource: Resource,
): Promise<Diagnostic[]> {
  const settingsFor = loadSettings(root, []);
  const found: Diagnostic[] = [];
  for (const target of TARGETS) {
    const context = { settings: settingsFor(target), templates: openTemplates(root, target.name) };
    const renderer = await target.loadRenderer();
    found.push(...(await renderer.check({ ...product, resources: [resource], lookups: [] }, context)));
  }
  return found.filter(({ severity }) => severity === 'error');
}

function propertiesIn(owner: FieldDefinition | undefined, types: FieldDefinition[]): FieldDefinition[] {
  let inner = owner;
  // Bounded, since types may be lists of each other.
  for (let step = 0; inner && !inner.properties && step <= 2 * types.length + 32; step++) {
    const { type }: FieldDefinition = inner;
    inner =
      itemDefinition(inner, 'item_type') ??
      itemDefinition(inner, 'value_type') ??
      types.find(({ name }) => name === type);
  }
  return inner?.properties ?? [];
}

/** The list of definitions that holds the field at `path`. */
function siblingsAt({ resource, types }: Draft, path: string[]): FieldDefinition[] {
  const top = [resource.parameters, resource.properties].find((fields) =>
    fields?.some(({ name }) => name === path[0]),
  );
  return path.slice(0, -1).reduce(
    (fields, step) =>
      propertiesIn(
        fields.find(({ name }) => name === step),
        types,
      ),
    top ?? [],
  );
}

function renameInUrls({ resource }: Draft, from: string, to: string): void {
  const renamed = (url: string) =>
    url.replaceAll(`{{${from}}}`, `{{${to}}}`).replaceAll(`{{%${from}}}`, `{{%${to}}}`);
  for (const owner of [resource, resource.iam_policy ?? {}, resource.async?.operation ?? {}]) {
    for (const [key, value] of Object.entries(owner))
      if (/_url$|^(self_link|id_format|read_query_params)$/.test(key) && typeof value === 'string')
        Reflect.set(owner, key, renamed(value));
  }
  resource.identity &&= resource.identity.map((name) => (name === from ? to : name));
}

/** Renames each field that a target objects to, or leaves it out if that did not help. False if nothing could be done. */
export function giveWay(
  draft: Draft,
  model: Resource,
  objections: Diagnostic[],
  renamed: Set<FieldDefinition>,
): boolean {
  const fields = allFields(model);
  const places = objections.flatMap(({ location, message }) => {
    const field = fields.find((candidate) => candidate.location.line === location.line);
    const siblings = siblingsAt(draft, field?.path.split('.') ?? []);
    const definition = siblings.find(({ name }) => name === field?.name);
    return field && definition ? [[definition, { field, siblings, message }] as const] : [];
  });
  let hasChanged = false;
  for (const [definition, { field, siblings, message }] of new Map(places)) {
    if (!renamed.has(definition)) {
      const parent = field.path.split('.').at(-2) ?? model.name;
      const taken = fields.map(({ name }) => name);
      let name = camelCase(`${parent} ${field.name}`);
      while (taken.includes(name)) name = camelCase(`api ${name}`);
      if (!field.urlOnly) definition.api_name ??= field.name;
      if (field.path === field.name) renameInUrls(draft, field.name, name);
      for (const sibling of siblings)
        sibling.conflicts &&= sibling.conflicts.map((other) => (other === field.name ? name : other));
      guess(definition, 'name', name, `renamed. ${message}.`);
      renamed.add(definition);
      hasChanged = true;
    } else if (!model.identity.includes(field.path)) {
      siblings.splice(siblings.indexOf(definition), 1);
      const path = [...field.path.split('.').slice(0, -1), definition.api_name].join('.');
      guess(
        draft.resource,
        'omitted',
        [...(draft.resource.omitted ?? []), path],
        `${path} is left out. ${message}.`,
      );
      if (field.required) lacksRequired(draft.resource, path);
      hasChanged = true;
    }
  }
  return hasChanged;
}
