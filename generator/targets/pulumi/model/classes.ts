import type { IamSpec, Values } from '../../../core/index.js';
import { snakeCase } from '../../../compiler/model/names.js';
import { sampleId } from '../../kit/pages/overview.js';
import { scenesOf } from '../../kit/pages/scenes.js';
import { className, iamClassName } from '../names.js';
import type { IamKind } from '../runtime.js';
import { grantFields } from './added.js';
import { addressValues, sampleOf, withFields, type Owner, type Scope } from './scope.js';
import type { ClassModel, Property } from './types.js';

const [ROLE, MEMBER] = ['roles/viewer', 'group:team@example.com'];

const IAM: Record<IamKind, { summary: string; sample: Values; idSuffix: string }> = {
  policy: {
    summary: 'Sets the whole IAM policy of a NAME, and removes every other grant.',
    sample: { policyData: JSON.stringify({ bindings: [{ role: ROLE, members: [MEMBER] }] }) },
    idSuffix: '',
  },
  binding: {
    summary: 'Sets who has one role on a NAME. Other roles are left alone.',
    sample: { role: ROLE, members: [MEMBER] },
    idSuffix: ' ROLE',
  },
  member: {
    summary: 'Grants one role on a NAME to one principal. Other grants are left alone.',
    sample: { role: ROLE, member: MEMBER },
    idSuffix: ' ROLE MEMBER',
  },
};

const idForm = (format: string) =>
  format.replace(/\{\{[%*]?(\w+)\}\}/g, (_match, name: string) => snakeCase(name).toUpperCase());

function declare(
  { types, exports }: Scope,
  model: Omit<ClassModel, 'members' | 'argsName' | 'stateName'>,
): ClassModel {
  const { name, properties } = model;
  return {
    ...model,
    members: types.members(properties, name, 'resource'),
    argsName: exports.take(`${name}Args`),
    stateName: exports.take(`${name}State`),
  };
}

/** The field that gets a generated value when it is left out. A name that holds a whole path cannot be made up. */
export function autoNameOf({ resource, properties }: Owner): string | undefined {
  const field = properties.find(({ name }) => name === 'name')?.field;
  const fits =
    field &&
    (field.required || (field.whenOmitted === 'keep' && resource.identity.includes(field.name))) &&
    !field.output &&
    field.type === 'String' &&
    !resource.read.url.includes(`{{%${field.name}}}`);
  return fits ? field.name : undefined;
}

function deletionOf({ resource, properties }: Owner): ClassModel['deletion'] {
  const id = properties.find(({ field }) => field.name === resource.identity.at(-1) && !field.output);
  const guards = properties
    .filter(({ field }) => field.blocksDelete)
    .map(({ name, field }): [string, boolean] => [name, field.defaultValue === true]);
  return {
    namedBy: resource.delete && id?.name,
    guards: guards.length > 0 ? Object.fromEntries(guards) : undefined,
    deletionPolicy: resource.deletionPolicyDefault,
  };
}

export function resourceClass(scope: Scope, owner: Owner): ClassModel {
  const { resource, name, properties } = owner;
  const gaps = resource.incomplete.map(({ kind, field }) => (field ? `${kind} on \`${field}\`` : kind));
  const warning = gaps.length > 0 ? `\n\nThis resource is incomplete. It lacks: ${gaps.join(', ')}.` : '';
  const model = declare(scope, {
    kind: 'resource',
    name,
    properties,
    description: (resource.description + warning).trim(),
    deprecation: resource.deprecation,
    namesakes: resource.namesakes?.map((other) => className(scope.product, other)),
    links: resource.links,
    samples: scenesOf(scope.product, resource),
    sampleId: sampleId(resource, resource.idFormat),
    importForms: resource.importFormats.map(idForm),
    deletion: deletionOf(owner),
  });
  if (!autoNameOf(owner)) return model;
  const note = "Defaults to the resource's name in the program, with a random suffix.";
  const members = model.members.map((member) =>
    member.name === 'name'
      ? { ...member, required: false, note, description: `${member.description} ${note}`.trim() }
      : member,
  );
  return { ...model, members };
}

export function iamClass(
  scope: Scope,
  owner: Owner,
  iam: IamSpec,
  kind: IamKind,
  parent: Property[],
): ClassModel {
  const name = iamClassName(scope.product, owner.resource, kind);
  const properties = withFields(scope, parent, grantFields(owner.resource, kind), name);
  const { summary, sample, idSuffix } = IAM[kind];
  return declare(scope, {
    kind,
    name,
    properties,
    description: summary.replace('NAME', owner.name),
    deprecation: owner.resource.deprecation,
    namesakes: owner.resource.namesakes?.map((other) => iamClassName(scope.product, other, kind)),
    samples: [sampleOf(kind, properties, { ...addressValues(owner, parent), ...sample })],
    sampleId:
      sampleId(owner.resource, iam.idFormat) + idSuffix.replace('ROLE', ROLE).replace('MEMBER', MEMBER),
    importForms: iam.importFormats.map((format) => idForm(format) + idSuffix),
    deletion: { isIam: true },
  });
}
