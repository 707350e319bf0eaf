// Messages are written once, with the definition's names, and each target's users read them with their own.
import { mapFields } from '../../compiler/model/narrow.js';
import type { Field, Product, Resource } from '../../compiler/model/types.js';
import { childrenOf, findField, followPath } from '../../compiler/model/walk.js';

export interface Spelling {
  resource(resource: Resource): string;
  /** Names the fields of one resource, at any depth. */
  fields(resource: Resource): (field: Field) => string;
}

/** A name in backticks, or one that cannot be an ordinary word: `timeZone`, or `retry.limit`. */
const NAME = /`([\w.]+)`|(?<![\w./`-])([a-z]\w*(?:[A-Z_]|\.[a-z])(?:\w|\.\w)*)(?![\w/`-])/g;

/** A resource's name is also a word, so without backticks it is explained, and stays. */
function speltMessage(
  message: string,
  product: Product,
  spelling: Spelling,
  resource?: Resource,
  field?: Field,
): string {
  const fieldName = (path: string) => {
    if (!resource) return undefined;
    const parent = field && findField(resource, field.path.replace(/\.?[^.]+$/, ''));
    // A stand-in's message gives whole paths.
    const owners = parent && !field.former ? [parent, resource] : [resource, parent ?? resource];
    const found = owners.map((owner) => followPath(owner, path)).find(({ missing }) => missing === undefined);
    return found?.trail.map(spelling.fields(resource)).join('.');
  };
  const spelt = message.replace(NAME, (whole, quoted?: string, bare?: string) => {
    const named = product.resources.find(({ name }) => name === quoted);
    const name = named ? spelling.resource(named) : fieldName(quoted ?? bare ?? '');
    return name === undefined ? whole : whole.replace(quoted ?? bare ?? '', () => name);
  });
  const words = new Set(message.replace(/`.*?`/g, '').split(/\W+/));
  const mentioned = product.resources.filter(
    (other) => words.has(other.name) && other.name !== resource?.name,
  );
  return [spelt, ...mentioned.map((other) => `${other.name} is \`${spelling.resource(other)}\`.`)].join(' ');
}

const isDeprecated = (owner: Resource | Field): boolean =>
  owner.deprecation !== undefined || childrenOf(owner).some(isDeprecated);

export function withSpeltMessages(product: Product, spelling: Spelling): Product {
  const respell = (resource: Resource): Resource => {
    const spelt = <T extends Resource | Field>(owner: T, field?: Field): T =>
      owner.deprecation === undefined
        ? owner
        : {
            ...owner,
            deprecation: speltMessage(owner.deprecation, product, spelling, resource, field),
            ...(field?.former && {
              description: speltMessage(field.description, product, spelling, resource, field),
            }),
          };
    return isDeprecated(resource) ? spelt(mapFields(resource, (field) => spelt(field, field))) : resource;
  };
  return {
    ...product,
    resources: product.resources.map(respell),
    removed: product.removed?.map((gone) => ({
      ...gone,
      message: speltMessage(gone.message, product, spelling),
    })),
  };
}

/** The resource as a target would have named it before. What the target's own override says of its name goes. */
export const formerlyNamed = (resource: Resource): Resource[] =>
  (resource.formerNames ?? []).map((name) => ({ ...resource, name, rename: undefined, override: undefined }));
