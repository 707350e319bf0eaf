// Rewrites the keys that a release has replaced, so that the schema and all that follows know only today's.
import type { Diagnostic, Location } from '../diagnostics/diagnostic.js';
import { derivedFrom, forgetKey, locate, locateKey, setPositions } from '../diagnostics/positions.js';
import { walkDocument } from '../keys/row.js';
import { conform } from './conform.js';
import { fieldsOfWritten } from './migrations/fields.js';
import { MIGRATIONS } from './migrations/index.js';
import type { Mapping, Migration } from './migrations/migration.js';

/** Gives a made-up value, and all that is in it, one place. */
function placeAt(value: unknown, location: Location): void {
  if (typeof value !== 'object' || value === null) return;
  const ofKey = (name: string) => (name in value ? location : undefined);
  setPositions(value, { start: () => location, key: ofKey, value: ofKey });
  for (const child of Object.values(value)) placeAt(child, location);
}

function put(owner: Mapping, [name = '', ...rest]: string[], value: unknown, keyAt: Location, at: Location) {
  const held = owner[name];
  if (rest.length > 0 && typeof held === 'object' && held !== null) {
    put(held as Mapping, rest, value, keyAt, at);
    return;
  }
  owner[name] = rest.reduceRight((inner, step) => ({ [step]: inner }), value);
  placeAt(owner[name], at);
  const [added, start] = [{}, locate(owner)];
  setPositions(added, {
    start: () => start,
    key: (asked) => (asked === name ? keyAt : undefined),
    value: (asked) => (asked === name ? at : undefined),
  });
  derivedFrom(owner, owner, added);
}

/** Takes the old keys off their owner, and gives those that pass the old schema. */
function takeOld(owner: Mapping, { was }: Migration, diagnostics: Diagnostic[]): Mapping | undefined {
  const names = Object.keys(was.properties).filter((name) => name in owner);
  const old = derivedFrom(Object.fromEntries(names.map((name) => [name, owner[name]])), owner);
  for (const name of names) {
    Reflect.deleteProperty(owner, name);
    forgetKey(owner, name);
  }
  return conform(locate(owner).file, old, was, diagnostics) as Mapping | undefined;
}

/** Changes `data`, which is not yet checked. `product` is the `api.yaml` of a resource that has a file of its own. */
export function migrate(
  data: unknown,
  schema: object,
  diagnostics: Diagnostic[],
  product: object | undefined,
  migrations: readonly Migration[] = MIGRATIONS,
): void {
  const resources = new Set<object>();
  walkDocument(data, schema, (value, { title }, above) => {
    const owner = value as Mapping;
    if (title === 'ResourceDefinition') resources.add(owner);
    for (const migration of migrations) {
      if (migration.of !== title || !Object.keys(migration.was.properties).some((name) => name in owner))
        continue;
      const old = (migration.isOld?.(owner) ?? true) ? takeOld(owner, migration, diagnostics) : undefined;
      if (!old) continue;
      const resource = [...above, owner].find((outer) => resources.has(outer));
      migration.rewrite(old, {
        owner,
        diagnostics,
        fields: () => (resource ? fieldsOfWritten(resource, product ?? (data as object)) : []),
        put(path, made, from) {
          put(owner, path.split('.'), made, locateKey(old, from), locate(old, from));
        },
      });
    }
  });
}
