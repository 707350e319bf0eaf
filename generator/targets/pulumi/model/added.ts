// The fields that Pulumi has and definitions do not.
import { variablesOf } from '../../../core/index.js';
import { snakeCase } from '../../../compiler/model/names.js';
import type { Field, ModelShape, Product, Resource } from '../../../compiler/model/types.js';
import { FALLBACKS } from '../../../compiler/model/urls.js';
import { DELETION_POLICIES, type IamKind, type Mirror } from '../runtime.js';

type Owner = Pick<Resource, 'location'>;

const TEXT: ModelShape = { type: 'String', kind: 'string' };
export const TEXT_LIST: ModelShape = { type: 'Array', kind: 'list', item: TEXT };
const TEXT_MAP: ModelShape = { type: 'KeyValuePairs', kind: 'map', item: TEXT };

export function madeField(
  owner: Owner,
  name: string,
  description: string,
  traits: Partial<Field> = {},
): Field {
  return { ...TEXT, name, path: name, description, minVersion: 'ga', location: owner.location, ...traits };
}

const has = (fields: Field[], name: string) =>
  fields.some((field) => snakeCase(field.rename ?? field.name) === snakeCase(name) || field.name === name);

const MIRRORS = {
  labels: {
    effective: ['effectiveLabels', 'All labels on the server, whoever set them.'],
    managed: ['pulumiLabels', "This resource's labels together with the provider's default labels."],
  },
  annotations: {
    effective: ['effectiveAnnotations', 'All annotations on the server, whoever set them.'],
    managed: undefined,
  },
} as const;

function withMirrorFields(fields: Field[], prefix: string, mirrors: Mirror[]): Field[] {
  const result = [...fields];
  for (const field of fields) {
    if (!field.role || field.output || field.hidden) continue;
    const { effective, managed } = MIRRORS[field.role];
    const added = managed ? [effective, managed] : [effective];
    if (added.some(([name]) => has(result, name))) continue;
    // As in the official package, since default labels may come from secret settings.
    const traits = {
      ...TEXT_MAP,
      output: true,
      clientSide: true,
      ...((managed ?? field.sensitive) && { sensitive: true }),
    };
    result.push(
      ...added.map(([name, description]) =>
        madeField(field, name, description, { ...traits, path: prefix + name }),
      ),
    );
    mirrors.push({
      field: prefix + field.name,
      effective: prefix + effective[0],
      ...(managed && { managed: prefix + managed[0] }),
    });
  }
  return result;
}

export function pulumiFields(resource: Resource): { fields: Field[]; mirrors: Mirror[] } {
  const mirrors: Mirror[] = [];
  const fields = withMirrorFields(resource.fields, '', mirrors).map((field) =>
    field.implied && field.fields && !field.hidden
      ? { ...field, fields: withMirrorFields(field.fields, `${field.name}.`, mirrors) }
      : field,
  );
  const policy = madeField(
    resource,
    'deletionPolicy',
    "What deleting does: PREVENT refuses, and ABANDON only removes the resource from the stack. The provider's setting of this name changes the default.",
    {
      clientSide: true,
      enumValues: DELETION_POLICIES,
      defaultValue: resource.deletionPolicyDefault ?? 'DELETE',
    },
  );
  return { fields: has(fields, policy.name) ? fields : [...fields, policy], mirrors };
}

/** The variables of some URLs and of the product's host, as arguments. */
export function addressFields(product: Product, resource: Resource, urls: string[]): Field[] {
  const names = new Set([...urls, product.baseUrl].flatMap(variablesOf));
  const ordered = [
    ...[...names].filter((name) => !resource.identity.includes(name)),
    ...resource.identity.filter((name) => names.has(name)),
  ];
  return ordered.flatMap((name) => {
    const field = resource.fields.find((candidate) => candidate.name === name);
    if (!field) return [];
    const { defaultValue, validations, allowSlashes, allowZone } = field;
    const fallback = defaultValue === undefined ? FALLBACKS.get(name) : undefined;
    const description =
      fallback && !field.fallback
        ? `${field.description} Defaults to the configured ${fallback}.`.trim()
        : field.description;
    const required = !fallback && defaultValue === undefined;
    const traits = {
      type: field.type,
      kind: field.kind,
      urlOnly: true,
      immutable: true,
      fallback,
      defaultValue,
      validations,
      allowSlashes,
      allowZone,
    };
    return madeField(field, name, description, { ...traits, ...(required && { required }) });
  });
}

export const etagField = (owner: Owner): Field =>
  madeField(owner, 'etag', "The policy's etag.", { output: true });

export const policyField = (owner: Owner, traits: Partial<Field>): Field =>
  madeField(owner, 'policyData', 'The policy as JSON, with its `bindings`.', traits);

const MEMBER = 'such as `allUsers`, `user:EMAIL`, `group:EMAIL` or `serviceAccount:EMAIL`';
const MEMBER_FORM = {
  ...TEXT,
  validations: [
    {
      regex: '^(allUsers|allAuthenticatedUsers|project(Owner|Editor|Viewer)s|[A-Za-z]+:\\S.*)$',
      hint: `Write a principal, ${MEMBER}.`,
    },
  ],
};

export function grantFields(owner: Owner, kind: IamKind): Field[] {
  if (kind === 'policy') return [policyField(owner, { required: true }), etagField(owner)];
  const condition = [
    madeField(owner, 'title', 'A short name for the condition.', { required: true }),
    madeField(owner, 'expression', 'The condition, in Common Expression Language.', { required: true }),
    madeField(owner, 'description', 'What the condition is for.'),
  ];
  return [
    madeField(owner, 'role', 'The role, as `roles/NAME` or the whole name of a custom one.', {
      required: true,
      immutable: true,
    }),
    kind === 'member'
      ? madeField(owner, 'member', `Who gets the role, ${MEMBER}.`, {
          ...MEMBER_FORM,
          required: true,
          immutable: true,
        })
      : madeField(owner, 'members', `Everyone who has the role, each ${MEMBER}.`, {
          ...TEXT_LIST,
          item: MEMBER_FORM,
          required: true,
        }),
    madeField(owner, 'condition', 'Limits when the grant applies.', {
      type: 'NestedObject',
      kind: 'object',
      fields: condition,
      immutable: true,
    }),
    etagField(owner),
  ];
}
