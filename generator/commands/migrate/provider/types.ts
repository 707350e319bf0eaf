// The types that the generated provider has, under the names that hashicorp/google gives them.
import { loadProject, type TargetView } from '../../../build/project.js';
import { snakeCase } from '../../../compiler/model/names.js';
import type { Field, Product, Resource } from '../../../compiler/model/types.js';
import { childrenOf } from '../../../compiler/model/walk.js';
import { variablesOf } from '../../../core/index.js';
import {
  attributeName,
  endpointSetting,
  IAM_KINDS,
  iamArguments,
  keyName,
  listArguments,
  listNames,
  lookupTypeName,
  providerNames,
  typeName,
  visible,
  type ProviderNames,
} from '../../../targets/terraform/names.js';
import { withTwins } from '../../../targets/terraform/write-only.js';
import type { Renaming } from '../subjects.js';

export const OFFICIAL_PREFIX = 'google';

/** The attributes and blocks of a block. One that holds anything, or nothing, has no attributes of its own. */
export type Attributes = Map<string, Attributes | undefined>;

export interface ProviderType extends Renaming {
  attributes: Attributes;
}

export interface Generated extends ProviderNames {
  /** What the root generates, which `prefix` may differ from. */
  rootPrefix: string;
  /** By the official type's name. */
  resource: Map<string, ProviderType>;
  data: Map<string, ProviderType>;
  endpointSettings: string[];
}

const plain = (...names: string[]): Attributes => new Map(names.map((name) => [name, undefined]));

const COMPANIONS = {
  labels: ['terraform_labels', 'effective_labels'],
  annotations: ['effective_annotations'],
};

function attributesOf(resource: Resource, owner: Resource | Field): Attributes {
  const attributes: Attributes = new Map();
  for (const field of visible(childrenOf(owner))) {
    const inner = childrenOf(field).length > 0 ? attributesOf(resource, field) : undefined;
    const key = keyName(field);
    attributes.set(attributeName(resource, field), key ? inner?.set(key, undefined) : inner);
    for (const name of field.role ? COMPANIONS[field.role] : []) attributes.set(name, undefined);
  }
  return attributes;
}

const GRANT_ATTRIBUTES: Record<(typeof IAM_KINDS)[number], string[]> = {
  policy: ['policy_data'],
  binding: ['role', 'members', 'condition'],
  member: ['role', 'member', 'condition'],
};

type Entry = [mode: 'resource' | 'data', type: string, attributes: Attributes];

function typesOf(product: Product, resource: Resource): Entry[] {
  const [type, attributes] = [
    typeName(product, resource),
    attributesOf(resource, withTwins(resource)).set('id', undefined),
  ];
  const entries: Entry[] = resource.policyOnly
    ? []
    : [
        ['resource', type, attributes],
        ['data', type, attributes],
      ];
  if (resource.list) {
    const list = listNames(product, resource);
    const listed = plain(
      'id',
      ...listArguments(product, resource).map((field) => attributeName(resource, field)),
    );
    entries.push(['data', list.type, listed.set(list.attribute, attributes)]);
  }
  const parent = iamArguments(product, resource).map(({ name }) => name);
  for (const kind of resource.iam ? IAM_KINDS : []) {
    const grant = plain('id', 'etag', ...parent, ...GRANT_ATTRIBUTES[kind]);
    entries.push(['resource', `${type}_iam_${kind}`, grant]);
    if (kind === 'policy') entries.push(['data', `${type}_iam_${kind}`, grant]);
  }
  return entries;
}

export function loadGenerated(root: string, prefix?: string): Generated {
  const { settings, products } = loadProject({ root, targets: ['terraform'] }).views[0] as TargetView;
  const rootPrefix = providerNames(settings).prefix;
  const names = providerNames({ ...settings, prefix: prefix ?? rootPrefix });
  const entries = products.flatMap((product) => [
    ...product.resources.flatMap((resource) => typesOf(product, resource)),
    ...product.lookups.map((lookup): Entry => [
      'data',
      lookupTypeName(product, lookup),
      plain('id', snakeCase(lookup.resultName), ...variablesOf(lookup.list.url)),
    ]),
  ]);
  entries.push(['data', 'iam_policy', plain('id', 'binding', 'audit_config', 'policy_data')]);
  const typesFor = (wanted: Entry[0]) =>
    new Map(
      entries
        .filter(([mode]) => mode === wanted)
        .map(([, type, attributes]) => ({
          from: `${OFFICIAL_PREFIX}_${type}`,
          to: `${names.prefix}_${type}`,
          attributes,
        }))
        .map((type) => [type.from, type]),
    );
  return {
    ...names,
    rootPrefix,
    resource: typesFor('resource'),
    data: typesFor('data'),
    endpointSettings: products.map(endpointSetting),
  };
}
