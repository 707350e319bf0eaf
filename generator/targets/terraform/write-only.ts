// The two arguments that Terraform has beside a write-only field. See the runtime's write_only.go.
import type { Field, ModelShape, Resource } from '../../compiler/model/types.js';
import { allFields } from '../../compiler/model/walk.js';
import { attributeName, keyName } from './names.js';

function twinsOf(resource: Resource, field: Field): Field[] {
  const { type, kind, minVersion, location, deprecation, returned } = field;
  const name = attributeName(resource, field);
  const twin = (suffix: string, rename: string, description: string): Field => ({
    ...{ type, kind, minVersion, location, deprecation, returned, rename, description },
    ...{ name: field.name + suffix, path: field.path + suffix, clientSide: true },
  });
  const effect =
    field.immutable || !(resource.update ?? field.updateCall) ? 'replace the resource' : 'send it again';
  return [
    {
      ...twin(
        'Wo',
        `${name}_wo`,
        `In place of \`${name}\`: a write-only value, which stays out of plans and state. It needs Terraform or OpenTofu 1.11.`,
      ),
      sensitive: true,
    },
    twin(
      'WoVersion',
      `${name}_wo_version`,
      `Goes with \`${name}_wo\`, whose changes a plan cannot see. Change this to ${effect}.`,
    ),
  ];
}

/** Terraform allows no write-only argument in a set, or in lists of lists, which are no blocks. The field is then only sensitive. */
export function withTwins(resource: Resource): Resource {
  const inShape = <T extends ModelShape>(shape: T, inSet: boolean): T => {
    const isInSet =
      inSet || shape.isSet === true || keyName(shape) !== undefined || shape.item?.item !== undefined;
    if (shape.item) return { ...shape, item: inShape(shape.item, isInSet) };
    return shape.fields ? { ...shape, fields: inFields(shape.fields, isInSet) } : shape;
  };
  const inFields = (fields: Field[], inSet: boolean): Field[] =>
    fields.flatMap((field) => {
      if (!field.writeOnly) return inShape(field, inSet);
      return inSet || field.hidden
        ? { ...field, writeOnly: undefined }
        : [field, ...twinsOf(resource, field)];
    });
  return allFields(resource).some(({ writeOnly }) => writeOnly)
    ? { ...resource, fields: inFields(resource.fields, false) }
    : resource;
}
