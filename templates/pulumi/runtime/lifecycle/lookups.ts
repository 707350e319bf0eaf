import {
  decode,
  fillName,
  getPath,
  identityFromObject,
  isGone,
  observe,
  resolveIdentity,
  textOf,
  validate,
} from '../../../../generator/core/index.js';
import type {
  IamSpec,
  Identity,
  Listing,
  Problem,
  Speller,
  Values,
} from '../../../../generator/core/index.js';
import type { FieldTable, FunctionEntry, ResourceTable } from '../tables.js';
import { addressedBy, problemsOf, READ_MINUTES, type Context } from './handler.js';
import { withMirrors } from './labels.js';
import { policyText, readPolicy } from './policy.js';
import { Remote } from './remote.js';

// No field can have this name, so it is free for a resource's id even if the resource has a field called `id`.
const RESOURCE_ID: FieldTable = { name: '@id', kind: 'string', property: 'id' };

function addressOf(entry: FunctionEntry): ResourceTable {
  const listing =
    entry.kind === 'values' ? entry.lookup.list : entry.kind === 'list' ? entry.resource.list : undefined;
  // A list has no id of its own that could be written as a whole path.
  const call = { verb: 'GET', url: '' };
  const timeoutMinutes = { create: 0, update: 0, delete: 0 };
  const bare = {
    name: '',
    fields: [],
    identity: [],
    idFormat: listing?.url.split('?')[0] ?? '',
    importFormats: [],
    create: call,
    read: call,
    timeoutMinutes,
  };
  return addressedBy(entry.kind === 'values' || entry.kind === 'list' ? bare : entry.resource, entry.fields);
}

export function checkArguments(
  entry: FunctionEntry,
  args: Values,
  context: Context,
  spell: Speller,
): Problem[] {
  const address = addressOf(entry);
  const problems = validate({ ...address, constraints: [] }, args, spell);
  return problems.length > 0
    ? problems
    : problemsOf(() => resolveIdentity(address, args, context.settings.places));
}

/** A lookup shows all that the server holds, whoever put it there. */
function describe(resource: ResourceTable, live: Values, identity: Identity): Values {
  const current = decode(resource, live, identity);
  const mirrored = withMirrors(
    resource,
    { ...observe(resource, current, undefined, identity), ...current },
    current,
    current,
  );
  return { ...mirrored, [RESOURCE_ID.name]: fillName(resource.idFormat, identity) };
}

/** Gives the result, and the fields that describe it. */
export async function lookUp(
  entry: FunctionEntry,
  args: Values,
  context: Context,
): Promise<[Values, FieldTable[]]> {
  const address = addressOf(entry);
  const identity = resolveIdentity(address, args, context.settings.places);
  const api = context.connect(identity, READ_MINUTES, address.retryOn);
  const withId = (id: string, values: Values, extra: FieldTable[] = []): [Values, FieldTable[]] => [
    { ...identity, ...values, [RESOURCE_ID.name]: id },
    [RESOURCE_ID, ...entry.fields, ...extra],
  ];
  const id = fillName(address.idFormat, identity);
  switch (entry.kind) {
    case 'get': {
      const live = await new Remote(entry.resource, api, identity).read();
      if (!live) throw new Error(`${entry.resource.name} ${id} was not found`);
      return [describe(entry.resource, live, identity), [RESOURCE_ID, ...entry.resource.fields]];
    }
    case 'getPolicy': {
      const iam = entry.resource.iam as IamSpec;
      const policy = await readPolicy(api, entry.resource, identity);
      if (!policy) throw new Error(`${entry.resource.name} ${id} was not found`);
      return withId(fillName(iam.idFormat, identity), {
        etag: textOf(policy.etag),
        policyData: policyText(policy),
      });
    }
    case 'list': {
      const { resource, result } = entry;
      const items = (await api.list(resource.list as Listing, { resource, identity }))
        .filter((live) => !isGone(resource, live))
        .map((live) =>
          describe(resource, live, identityFromObject(resource, live, withoutWildcards(identity, live))),
        );
      return withId(id, { [result]: items }, [
        { name: result, kind: 'list', item: { kind: 'object', fields: [RESOURCE_ID, ...resource.fields] } },
      ]);
    }
    case 'values': {
      const { list, valuePath, resultName } = entry.lookup;
      return withId(id, {
        [resultName]: (await api.list(list)).map((item) => textOf(getPath(item, valuePath))),
      });
    }
  }
}

/** `-` lists every location, and an item's whole name then tells its own. */
function withoutWildcards(identity: Identity, live: Values): Identity {
  return textOf(live.name).includes('/')
    ? Object.fromEntries(Object.entries(identity).filter(([, value]) => value !== '-'))
    : identity;
}
