// What Ansible, which keeps no state and never replaces a resource, cannot do to an example.
import { deepEqual, formatPath, getPath, reconcile } from '../../../core/index.js';
import { toSpec } from '../../../compiler/model/spec.js';
import type { Subject } from '../../kit/driver.js';
import { cannotBeCreated } from '../references.js';

export const createLimit = ({ resource }: Subject): string | undefined =>
  cannotBeCreated(resource)
    ? 'the server assigns the id, and no `identity` lets Ansible find it again'
    : undefined;

export function updateLimit({ product, resource, values, previous = {} }: Subject): string | undefined {
  const differs = (path: string) => !deepEqual(getPath(values, path), getPath(previous, path));
  const renamed = resource.identity.find(differs);
  if (renamed) return `${renamed} changes, so the task would name another resource`;
  const versions = { config: values, previous, current: previous, omitted: 'reset' } as const;
  const { changes } = reconcile(toSpec(product, resource), versions, {});
  const fixed = changes.find(({ replace, path }) => replace && differs(String(path[0])));
  return fixed && `${formatPath(fixed.path)} is immutable, and Ansible does not replace resources`;
}
