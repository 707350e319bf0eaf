// Problems that only this target has.
import type { Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import { locate } from '../../compiler/diagnostics/positions.js';
import { didYouMean } from '../../compiler/diagnostics/suggest.js';
import { apiPathOf, isInBody, variablesOf } from '../../core/index.js';
import { hooksOf, isStep } from '../../compiler/model/hooks.js';
import type { Field, Product, Resource } from '../../compiler/model/types.js';
import { allFields, childrenOf, fieldNamed } from '../../compiler/model/walk.js';
import { checkPythonHooks } from '../kit/python/hooks.js';
import { settingsOf } from '../kit/target.js';
import { diagnostic } from './diagnostics.js';
import { RESOURCE_KEYS } from './keys.js';
import { isOffered, propertyName, URL_PARAMETERS } from './names.js';
import { hookModule, hooksInUse } from './python-step.js';
import { builtInType, googleDescriptorUrl } from './settings.js';
import { bodyKeyOf } from './shaping.js';

const target = 'deploymentmanager';

function collisions(fields: Field[]): Diagnostic[] {
  const seen = new Map<string, Field>();
  return fields.flatMap((field) => {
    const other = seen.get(propertyName(field));
    seen.set(propertyName(field), field);
    if (!other || other.name === field.name) return [];
    const pair = { first: `"${field.path}"`, second: `"${other.path}"` };
    const renamed = field.rename ? field : other;
    return [
      diagnostic('name-collision/target', renamed.overrideLocation ?? field.location, {
        ...pair,
        target,
        scope: 'property',
        name: propertyName(field),
      }),
    ];
  });
}

function reservedKeys(product: Product, resource: Resource): Diagnostic[] {
  const reserved = builtInType(product) ? 'parent' : URL_PARAMETERS;
  return resource.fields
    .filter(
      (field) =>
        !bodyKeyOf(resource.create) && isOffered(field) && isInBody(field) && apiPathOf(field) === reserved,
    )
    .map((field) =>
      diagnostic('reserved-name', field.location, {
        target,
        subject: 'a field of the body',
        name: reserved,
        reason: 'that property fills the URL',
        suggestion: 'Hide the field, or leave the resource out, in the deploymentmanager.yaml override.',
      }),
    );
}

function googleNameProblems(product: Product, resource: Resource): Diagnostic[] {
  const name = settingsOf(RESOURCE_KEYS, resource).google_name;
  if (name === undefined) return [];
  const location = locate(resource.override ?? {}, 'google_name');
  if (!googleDescriptorUrl(product) || builtInType(product)) return [diagnostic('unused-key', location)];
  return variablesOf(name)
    .filter((variable) => !fieldNamed(resource.fields, variable))
    .map((variable) =>
      diagnostic('unknown-url-variable', location, {
        name: variable,
        suggestion: didYouMean(variable, resource.fields),
      }),
    );
}

function hookProblems(product: Product): Diagnostic[] {
  const uses = hooksOf(product);
  const inUse = new Set(product.resources.flatMap(hooksInUse));
  const files = new Map<string, string>();
  const own = uses.flatMap(({ kind, hook }) => {
    const other = files.get(hookModule(product, hook)) ?? hook.file;
    files.set(hookModule(product, hook), other);
    if (other !== hook.file)
      return [
        diagnostic('name-collision/target', hook.location, {
          target,
          first: hook.file,
          second: other,
          scope: 'module',
          name: hookModule(product, hook),
          suggestion: 'Rename one of the files.',
        }),
      ];
    if (inUse.has(hook)) return [];
    const reason =
      kind === 'custom_expand'
        ? 'its field is not in the body, or is below another hook'
        : `templates never ${isStep(kind) ? 'make calls' : 'see replies'}`;
    return [diagnostic('unused-hook', hook.location, { kind, reason })];
  });
  return [...checkPythonHooks(uses.map(({ hook }) => hook)), ...own];
}

export function checkProduct(product: Product): Diagnostic[] {
  return [
    ...hookProblems(product),
    ...product.resources.flatMap((resource) => [
      ...(resource.override ? [resource, ...allFields(resource)] : []).flatMap((owner) =>
        collisions(childrenOf(owner).filter((field) => !field.hidden)),
      ),
      ...reservedKeys(product, resource),
      ...googleNameProblems(product, resource),
    ]),
  ];
}
