// `$(ref.NAME.path)`: a template's output, or a field of another resource.
import { entry, isObject, textOf, type Maybe, type Value, type Values } from '../../../core/index.js';
import type { ExpandedResource } from './expand.js';

const REFERENCE = /\$\(ref\.([^.()\s]+)\.([^()\s]+)\)/g;
const WHOLE_REFERENCE = new RegExp(`^${REFERENCE.source}$`);

const stepsOf = (path: string) => path.split(/[.[\]]+/).filter(Boolean);

function follow(start: Maybe, steps: string[]): Maybe {
  return steps.reduce<Maybe>(
    (value, step) => (Array.isArray(value) ? value[Number(step)] : entry(value, step)),
    start,
  );
}

/** A text that is one reference takes the type of what it refers to. What is put in is not looked at again. */
function substitute(value: Value, lookUp: (name: string, path: string) => Value): Value {
  if (Array.isArray(value)) return value.map((item) => substitute(item, lookUp));
  if (isObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, substitute(item, lookUp)]));
  if (typeof value !== 'string') return value;
  const [, name, path] = WHOLE_REFERENCE.exec(value) ?? [];
  if (name && path) return lookUp(name, path);
  return value.replace(REFERENCE, (_whole, owner: string, field: string) => textOf(lookUp(owner, field)));
}

/** Replaces references to templates' outputs, which leaves only those to resources. */
export function inlineOutputs<T>(value: T, outputs: Record<string, Values>, entered: string[] = []): T {
  return substitute(value as Value, (name, path) => {
    const [output = '', ...rest] = stepsOf(path);
    const found = entered.includes(name) ? undefined : entry(entry(outputs, name), output);
    if (found === undefined) return `$(ref.${name}.${path})`;
    const inlined = inlineOutputs(found, outputs, [...entered, name]);
    if (typeof inlined === 'string' && WHOLE_REFERENCE.test(inlined))
      return `${inlined.slice(0, -1)}${path.slice(output.length)})`;
    return follow(inlined, rest) ?? `$(ref.${name}.${path})`;
  }) as T;
}

export function resolveReferences<T>(value: T, stateOf: (name: string) => Maybe): T {
  return substitute(value as Value, (name, path) => {
    const found = follow(stateOf(name), stepsOf(path));
    if (found === undefined) throw new Error(`$(ref.${name}.${path}) refers to nothing`);
    return found;
  }) as T;
}

export function dependenciesOf(resource: ExpandedResource): string[] {
  const names = new Set(resource.metadata?.dependsOn);
  substitute([resource.properties, resource.accessControl?.gcpIamPolicy ?? null], (name) => {
    names.add(name);
    return null;
  });
  return [...names];
}

export function inDependencyOrder(resources: ExpandedResource[]): ExpandedResource[] {
  const byName = new Map(resources.map((resource) => [resource.name, resource]));
  const ordered = new Set<ExpandedResource>();
  const visit = (resource: ExpandedResource, trail: string[]): void => {
    if (ordered.has(resource)) return;
    if (trail.includes(resource.name))
      throw new Error(`Resources depend on each other: ${[...trail, resource.name].join(' -> ')}`);
    for (const name of dependenciesOf(resource)) {
      const other = byName.get(name);
      if (!other) throw new Error(`${resource.name} depends on ${name}, which is not in the deployment`);
      visit(other, [...trail, resource.name]);
    }
    ordered.add(resource);
  };
  for (const resource of resources) visit(resource, []);
  return [...ordered];
}
