import { diagnostic, type Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import { hooksOf } from '../../compiler/model/hooks.js';
import { snakeCase } from '../../compiler/model/names.js';
import type { Field, Product, Resource } from '../../compiler/model/types.js';
import { childrenOf } from '../../compiler/model/walk.js';
import { checkPythonHooks } from '../kit/python/hooks.js';
import { hookFiles, nameLocation } from '../kit/shared.js';
import type { NameClaim } from '../kit/target.js';
import { routesOf, withPast } from './former.js';
import {
  FORBIDDEN_OPTIONS,
  hookModuleName,
  IAM_OPTIONS,
  isOffered,
  lookupModuleName,
  moduleName,
  moduleOptions,
  moduleSuffixes,
  optionName,
  topLevelOptions,
} from './names.js';

function checkOptions(product: Product, resource: Resource, fields: Field[], isTop: boolean): Diagnostic[] {
  const owners = new Map<string, Field>();
  const taken = isTop ? moduleOptions(product) : [];
  return fields.flatMap((field) => {
    const name = optionName(field);
    const example = `resources: { ${resource.name}: { properties: { ${field.path}: { name: ${snakeCase(resource.name)}_${name} } } } }`;
    const suggestion = `Give it another \`name\` in overrides/${product.id}/ansible.yaml: ${example}`;
    const [at, subject] = [nameLocation(field), `"${field.path}"`];
    const common = { target: 'ansible', name, suggestion };
    const reserved = (reason: string) => [diagnostic('reserved-name', at, { ...common, subject, reason })];
    const other = owners.get(name);
    owners.set(name, field);
    const isIamOption = isTop && resource.iam && resource.identity.includes(field.name);
    const isTaken = taken.includes(name) || (isIamOption && IAM_OPTIONS.includes(name));
    const own = other
      ? [
          diagnostic('name-collision/target', at, {
            ...common,
            first: subject,
            second: `"${other.path}"`,
            scope: 'option',
          }),
        ]
      : FORBIDDEN_OPTIONS.includes(name.toLowerCase()) || !/^[A-Za-z0-9]/.test(name)
        ? reserved('Ansible does not allow that option')
        : isTop && isTaken
          ? reserved('the module already has that option')
          : [];
    return [...own, ...checkOptions(product, resource, childrenOf(field).filter(isOffered), false)];
  });
}

export function check(product: Product): Diagnostic[] {
  return [
    ...withPast(product).resources.flatMap((resource) =>
      checkOptions(product, resource, topLevelOptions(resource), true),
    ),
    ...checkPythonHooks(
      hooksOf(product).map(({ hook }) => hook),
      { hasRuntime: true },
    ),
  ];
}

export function claims(product: Product): NameClaim[] {
  const module = (name: string, { name: owner, location }: Pick<Resource, 'name' | 'location'>) => ({
    scope: 'module',
    name,
    owner: `${product.name}.${owner}`,
    location,
  });
  return [
    ...product.resources.flatMap((resource) =>
      moduleSuffixes(resource).map((suffix) => module(moduleName(product, resource) + suffix, resource)),
    ),
    ...routesOf(product).map(({ name, owner }) => module(name, owner)),
    ...product.lookups.map((lookup) => module(lookupModuleName(product, lookup), lookup)),
    ...hookFiles(product).map((hook) => ({
      scope: 'hook file',
      name: hookModuleName(product, hook),
      owner: hook.file,
      location: hook.location,
    })),
  ];
}
