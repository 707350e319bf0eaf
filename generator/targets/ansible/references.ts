import type { Field, ModelShape, Resource } from '../../compiler/model/types.js';
import { idVariable } from '../kit/shared.js';

export const idNameOf = (resource: Resource): string => idVariable(resource.read.url);

/** The server assigns its id, and no `identity` finds it again, so each run of a task would make another. */
export const cannotBeCreated = ({ fields, identity, findBy }: Resource): boolean =>
  !findBy?.length && fields.some((field) => field.output && identity.includes(field.name));

/** What an option takes from another task's registered result, if it accepts one. */
export function resultPart(
  resource: Resource,
  shape: ModelShape & Partial<Field>,
): 'path' | 'id' | 'hook' | undefined {
  if (shape.standsFor && !shape.convert) return resultPart(resource, shape.standsFor);
  const isName = shape.compare === 'name' || shape.compare === 'last_segment' || shape.type === 'ResourceRef';
  if (shape.kind !== 'string' || shape.output || !(isName || shape.expandHook)) return undefined;
  if (shape.path === idNameOf(resource)) return undefined;
  const isUrlVariable = shape.urlOnly === true || resource.identity.includes(shape.path ?? '');
  if (shape.expandHook && !isUrlVariable) return 'hook';
  if (!isName) return undefined;
  const isSegment = `${resource.read.url} ${resource.create.url}`.includes(`{{${shape.name ?? ''}}}`);
  return isUrlVariable && isSegment ? 'id' : 'path';
}
