// Reads and writes a resource that is an item of its parent's list.
import { editOf, findItem, holdsParent, Pager, parentRequest } from '../../../../generator/core/index.js';
import type { Nesting, Parent, Request, Values } from '../../../../generator/core/index.js';
import { isMissing } from '../api/errors.js';
import type { Remote } from './remote.js';

async function readParent(remote: Remote, nesting: Nesting): Promise<Parent> {
  const { api, resource } = remote;
  const pager = new Pager(remote, nesting.listing);
  let object: Values | undefined;
  while (pager.request) {
    const page = await api
      .read(parentRequest(resource, pager.request), (reply) => holdsParent(remote, nesting, reply))
      .catch((cause: unknown) => {
        if (!pager.mayBeMissing || !isMissing(cause)) throw cause;
      });
    if (page) {
      object ??= page;
      pager.take(page, api.head);
    } else pager.end();
  }
  return { object: object ?? {}, items: pager.items };
}

export async function readItem(remote: Remote, nesting: Nesting): Promise<Values | undefined> {
  return findItem(remote, nesting, await readParent(remote, nesting), remote.former).live;
}

/** Gives nothing if the list is already as it should be, which a read then confirms. */
export function editList(remote: Remote, nesting: Nesting, request: Request): Promise<Values | undefined> {
  const { api, resource } = remote;
  return api.untilUncontested(async () => {
    const parent = await readParent(remote, nesting);
    const { index, live } = findItem(remote, nesting, parent, remote.former);
    if (request.edit === 'add' ? !live : live)
      return api.write(editOf(resource, nesting, request, parent, index));
    if (request.edit === 'replace') throw new Error(`${remote.label} no longer exists`);
    if (request.edit === 'add' && !api.hasLostWrite)
      throw new Error(`such a ${resource.name} already exists, as ${remote.label}, so it is left alone`);
    return undefined;
  });
}
