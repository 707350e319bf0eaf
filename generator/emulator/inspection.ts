// Reading and changing what is stored, from outside the API.
import { UsageError } from '../compiler/diagnostics/diagnostic.js';
import { didYouMean } from '../compiler/diagnostics/suggest.js';
import { copy } from '../formats/mapping/paths.js';
import { asObject, matchTemplate } from '../core/index.js';
import { renewTokens } from './api/defaults.js';
import { collectionOf, fill, findEntry, homeOf, isDeleted } from './api/naming.js';
import { finishRollout } from './api/rollout.js';
import type { Service } from './api/service.js';
import type { Entry, Served, World } from './api/types.js';
import { rememberSpelling, toStored, wholeViewOf } from './api/views.js';
import { keepServerValues } from './api/merge.js';
import { withoutScheme } from './api/router.js';
import { addressOf } from './http/incoming.js';
import type { Controls, StoredResource } from './types.js';

function servedAs({ kinds }: World, product: string, resource: string): Served {
  const kind = `${product}/${resource}`;
  const served = kinds.get(kind);
  if (served) return served;
  throw new UsageError(`The emulator does not serve ${kind}. ${didYouMean(kind, kinds.keys()) ?? ''}`.trim());
}

function entriesOf(world: World, served: Served): Entry[] {
  return world.store
    .list(collectionOf(served), [undefined])
    .filter((found) => found.kind === homeOf(served).kind && !isDeleted(served, found));
}

function entryWithId(world: World, served: Served, id: string): Entry | undefined {
  const { idFormat } = served.resource;
  const found =
    findEntry(world, served, matchTemplate(idFormat, id) ?? {}) ??
    entriesOf(world, served).find(({ identity }) => fill(idFormat, identity) === id);
  return found && !isDeleted(served, found) ? found : undefined;
}

function describe(served: Served, found: Entry): StoredResource {
  return {
    product: served.product.id,
    resource: served.resource.name,
    id: fill(served.resource.idFormat, found.identity),
    identity: { ...found.identity },
    body: wholeViewOf(served, found),
    ...(found.rollout && { pending: true as const }),
    ...(found.policy && { policy: copy(found.policy) }),
  };
}

/** `saved` is called after each change. */
export function inspection(
  service: Service,
  saved: () => void,
): Pick<Controls, 'stored' | 'get' | 'edit' | 'remove' | 'request'> {
  const { world } = service;
  const existing = (product: string, resource: string, id: string): [Served, Entry] => {
    const served = servedAs(world, product, resource);
    const found = entryWithId(world, served, id);
    if (!found) throw new UsageError(`The emulator holds no ${served.kind} with the id ${id}.`);
    return [served, found];
  };
  return {
    stored: ({ product, resource } = {}) =>
      [...world.kinds.values()]
        .filter((served) => (product === undefined ? !served.storedAs : served.product.id === product))
        .filter((served) => served.resource.name === (resource ?? served.resource.name))
        .flatMap((served) => entriesOf(world, served).map((found) => describe(served, found))),
    get: (product, resource, id) => {
      const served = servedAs(world, product, resource);
      const found = entryWithId(world, served, id);
      return found && wholeViewOf(served, found);
    },
    edit: (product, resource, id, change) => {
      const [served, found] = existing(product, resource, id);
      finishRollout(world, found);
      const view = wholeViewOf(served, found);
      change(view);
      const body = toStored(served, copy(view));
      if (served.storedAs) keepServerValues(homeOf(served), found.body, body);
      renewTokens(homeOf(served), body);
      found.body = body;
      rememberSpelling(served, found, view);
      if (world.store.get(found.key)) world.store.save(found);
      saved();
    },
    remove: (product, resource, id) => {
      world.store.remove(existing(product, resource, id)[1]);
      saved();
    },
    request: (method, url, body) => {
      const address = addressOf(`/${withoutScheme(url)}`);
      const reply = service.answer({ method, ...address, body: body && copy(body), effects: { polls: 0 } });
      saved();
      return { status: reply.status, body: asObject(copy(reply.body)) };
    },
  };
}
