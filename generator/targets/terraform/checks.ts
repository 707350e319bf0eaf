// What only Terraform refuses: names that it reserves or that collide, and override keys on the wrong field.
import type { Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import { locate } from '../../compiler/diagnostics/positions.js';
import { didYouMean } from '../../compiler/diagnostics/suggest.js';
import type { Field, Product, Resource } from '../../compiler/model/types.js';
import { allFields, childrenOf } from '../../compiler/model/walk.js';
import { nameLocation } from '../kit/shared.js';
import { settingsOf, type NameClaim } from '../kit/target.js';
import { diagnostic } from './diagnostics.js';
import { formerResources } from './former.js';
import { FIELD_KEYS, RESOURCE_KEYS } from './keys.js';
import * as names from './names.js';

const target = 'terraform';
const IAM_ATTRIBUTES = ['role', 'member', 'members', 'condition', 'etag', 'policy_data'];

function checkSiblings(resource: Resource, fields: Field[], keyName?: string): Diagnostic[] {
  const owners = new Map(keyName ? [[keyName, "the map's key (see `key_name`)"]] : []);
  return names.visible(fields).flatMap((field) => {
    const name = names.attributeName(resource, field);
    const other = owners.get(name);
    owners.set(name, other ?? `"${field.path}"`);
    const [at, subject] = [nameLocation(field), `"${field.path}"`];
    const refuse = (code: 'invalid-name/target' | 'reserved-name', reason: string) => [
      diagnostic(code, at, { target, subject, name, reason }),
    ];
    if (!/^[a-z_][a-z0-9_]*$/.test(name))
      return refuse('invalid-name/target', 'a name is in lower case and does not start with a digit');
    if (names.isReserved(field, name)) return refuse('reserved-name', 'that is reserved');
    return other
      ? [
          diagnostic('name-collision/target', at, {
            target,
            first: subject,
            second: other,
            scope: 'name',
            name,
          }),
        ]
      : [];
  });
}

function checkFieldKeys(field: Field): Diagnostic[] {
  const settings = settingsOf(FIELD_KEYS, field);
  const misplaced = (key: keyof typeof FIELD_KEYS, fits: boolean | undefined, kind: string) =>
    settings[key] === undefined || fits
      ? []
      : [diagnostic('misplaced-key/field', locate(settings, key), { key, place: kind })];
  return [
    ...misplaced('changes_on_update', field.output, 'an output'),
    ...misplaced('server_keys', field.shared, 'a shared map'),
  ];
}

function checkMoves(resource: Resource): Diagnostic[] {
  const known = [
    ...names.visible(resource.fields).map((field) => names.attributeName(resource, field)),
    ...(resource.fields.some((field) => field.role === 'labels') ? ['terraform_labels'] : []),
  ];
  return (settingsOf(RESOURCE_KEYS, resource).moved_from ?? []).flatMap(({ attributes = {} }) =>
    Object.keys(attributes)
      .filter((name) => !known.includes(name))
      .map((name) =>
        diagnostic('unknown-field', locate(attributes, name), {
          path: name,
          suggestion: didYouMean(name, known),
        }),
      ),
  );
}

function checkIam(product: Product, resource: Resource): Diagnostic[] {
  const taken = new Set(IAM_ATTRIBUTES);
  return names.iamArguments(product, resource).flatMap(({ name, field }) => {
    if (!taken.has(name) && !names.isReserved(field, name) && taken.add(name)) return [];

    return [
      diagnostic('name-collision/target', nameLocation(field), {
        target,
        first: `"${field.path}"`,
        second: `an IAM attribute of ${resource.name}`,
        scope: 'name',
        name,
        suggestion: 'Set `parent_resource_attribute`, or rename the field in the terraform.yaml override.',
      }),
    ];
  });
}

function checkTypeName(product: Product, resource: Resource): Diagnostic[] {
  if (names.typeName(product, resource) !== 'iam_policy') return [];

  return [diagnostic('shadowed-data-source', resource.location, { resource: resource.name })];
}

export function checkResource(product: Product, resource: Resource): Diagnostic[] {
  return [
    ...checkTypeName(product, resource),
    ...checkSiblings(resource, resource.fields),
    ...allFields(resource).flatMap((field) => [
      ...checkSiblings(resource, childrenOf(field), names.keyName(field)),
      ...checkFieldKeys(field),
    ]),
    ...checkMoves(resource),
    ...checkIam(product, resource),
  ];
}

export function claimsOf(product: Product, prefix: string): NameClaim[] {
  const claim = (scope: string, name: string, owner: { name: string; location: NameClaim['location'] }) => ({
    scope,
    name,
    owner: owner === product ? product.name : `${product.name}.${owner.name}`,
    location: owner.location,
  });
  return [
    claim('Go package', names.goPackage(product), product),
    ...(names.authOf(product)?.settings ?? []).map(({ name }) => claim('setting', name, product)),
    ...product.lookups.map((lookup) =>
      claim('type', `${prefix}_${names.lookupTypeName(product, lookup)}`, lookup),
    ),
    ...(product.removed ?? []).map((gone) =>
      claim('type', `${prefix}_${names.typeName(product, gone)}`, gone),
    ),
    ...product.resources
      .flatMap((resource) => [resource, ...formerResources(product, resource)])
      .flatMap((resource) => {
        const type = names.typeName(product, resource);
        const types = [
          ...(resource.policyOnly ? [] : [type]),
          ...(resource.list ? [names.listNames(product, resource).type] : []),
          ...(resource.iam ? names.IAM_KINDS.map((kind) => `${type}_iam_${kind}`) : []),
        ];
        const file = claim('Go name', `${names.goPackage(product)}.${names.goName(resource)}`, resource);
        return [file, ...types.map((name) => claim('type', `${prefix}_${name}`, resource))];
      }),
  ];
}
