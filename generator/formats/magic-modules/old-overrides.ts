// The old `terraform.yaml` and `ansible.yaml`, which changed `api.yaml` for one tool.
import { derivedFrom, locate, locateKey } from '../../compiler/diagnostics/positions.js';
import type { ProductOverride, ResourceOverride } from '../../compiler/keys/overrides.js';
import type { Notes } from './notes.js';
import { isMapping, type Mapping } from './folder.js';
import { GROWTH_LIMIT, MOST_GROWTH } from './growth.js';

export const mappingsIn = (list: unknown): Mapping[] => (Array.isArray(list) ? list.filter(isMapping) : []);

export function overridesIn(config: Mapping | undefined, notes: Notes): Mapping {
  if (isMapping(config?.overrides)) return config.overrides;
  if (config?.overrides)
    notes.at(locate(config, 'overrides')).refuse('wrong-type', { subject: '"overrides"', type: 'a mapping' });
  return {};
}

/** Paths are API names, and pass through lists and maps without an index. */
function propertyAt(resource: Mapping, path: string): Mapping | undefined {
  let candidates = [...mappingsIn(resource.parameters), ...mappingsIn(resource.properties)];
  let found: Mapping | undefined;
  for (const name of path.split('.')) {
    found = candidates.find((candidate) => candidate.name === name);
    const holder = [found?.item_type, found?.value_type, found].find(isMapping);
    candidates = mappingsIn(holder?.properties);
  }
  return found;
}

interface Match {
  name: string;
  target: Mapping;
  override: Mapping;
  notes: Notes;
}

/** Pairs each override with what it names, and reports those that name nothing. */
function match(
  overrides: unknown,
  key: 'resource' | 'field',
  find: (name: string) => Mapping | undefined,
  outer: Notes,
): Match[] {
  if (overrides && !isMapping(overrides))
    outer.refuse('wrong-type', { subject: '"properties"', type: 'a mapping' });
  if (!isMapping(overrides)) return [];
  return Object.entries(overrides).flatMap(([name, override]) => {
    const notes = outer.at(locateKey(overrides, name), { [key]: name });
    const target = find(name);
    if (override && !isMapping(override))
      notes.refuse('wrong-type', { subject: `"${name}"`, type: 'a mapping' });
    if (!target) notes.repair('unknown_override', `The override names no ${key}, so it was dropped.`);
    return target && isMapping(override) ? [{ name, target, override, notes }] : [];
  });
}

const resourceMatches = (config: Mapping, resources: Mapping[], notes: Notes) =>
  match(overridesIn(config, notes), 'resource', (name) => resources.find((one) => one.name === name), notes);

const fieldMatches = ({ target, override, notes }: Match) =>
  match(override.properties, 'field', (path) => propertyAt(target, path), notes);

function withOriginal(description: string, original: string, notes: Notes): string {
  const parts = description.split('{{description}}');
  if ((parts.length - 1) * original.length <= MOST_GROWTH) return parts.join(original);
  notes.refuse('too-large/growth', { what: '{{description}}', limit: GROWTH_LIMIT });
  return original;
}

function merge({ target, override, notes }: Omit<Match, 'name'>, except: string[] = []): void {
  const original = typeof target.description === 'string' ? target.description.trim() : '';
  for (const [key, value] of Object.entries(override)) {
    if (value === null || key === '__proto__' || except.includes(key)) continue;
    if (key === 'properties' || key === 'parameters') {
      notes.repair(
        'unknown_override',
        `Magic Modules reads no overrides from "${key}" here, so they were dropped.`,
      );
      continue;
    }
    const isDescription = key === 'description' && typeof value === 'string';
    target[key] = isDescription ? withOriginal(value, original, notes) : value;
  }
  derivedFrom(target, override, target);
}

/**
 * Terraform's overrides are mostly facts about the API, so they join the definition, as they later did in Magic
 * Modules itself. Only the exclusion of a resource stays Terraform's own.
 */
export function applyTerraformFile(
  config: Mapping,
  product: Mapping,
  resources: Mapping[],
  notes: Notes,
): ProductOverride {
  const { name, overrides: _overrides, ...rest } = config;
  merge({ target: product, override: derivedFrom({ legacy_name: name ?? null, ...rest }, config), notes });
  const matches = resourceMatches(config, resources, notes);
  for (const resource of matches) {
    const fields = fieldMatches(resource);
    for (const field of fields) {
      if (field.override.name) field.target.api_name ??= field.target.name;
      merge(field);
    }
    merge(resource, ['properties', ...(resource.override.exclude ? ['exclude'] : [])]);
  }
  const excluded = matches.filter(({ override }) => override.exclude === true);
  return { resources: Object.fromEntries(excluded.map((one) => [one.name, { exclude: true }])) };
}

const ANSIBLE_KEYS = { properties: { exclude: true, description: true } };

function sharedChanges({ override }: Match): Pick<ResourceOverride, 'exclude' | 'description'> {
  return {
    ...(override.exclude === true && { exclude: true }),
    ...(typeof override.description === 'string' && { description: override.description.trim() }),
  };
}

const withChanges = <T extends object>(entries: [string, T][]) =>
  Object.fromEntries(entries.filter(([, changes]) => Object.keys(changes).length > 0));

/** Ansible's overrides are exclusions, descriptions, and Python that nothing here can stand in for. */
export function applyAnsibleFile(config: Mapping, resources: Mapping[], notes: Notes): ProductOverride {
  for (const key of Object.keys(config).filter((name) => name !== 'overrides'))
    notes.passOver(`ansible.${key}`);
  const entries = resourceMatches(config, resources, notes).map((resource): [string, ResourceOverride] => {
    if (resource.override.exclude === true) return [resource.name, { exclude: true }];
    resource.notes.leftovers({ ...resource.override, properties: null }, ANSIBLE_KEYS, 'ansible.');
    const fields = fieldMatches(resource);
    for (const field of fields) field.notes.leftovers(field.override, ANSIBLE_KEYS, 'ansible.');
    const properties = withChanges(fields.map((field) => [field.name, sharedChanges(field)]));
    return [resource.name, { ...sharedChanges(resource), ...withChanges([['properties', properties]]) }];
  });
  return { resources: withChanges(entries) };
}
