// A product's past, as the collection shows it.
import { rememberedFor } from '../../compiler/collections.js';
import { mapFields } from '../../compiler/model/narrow.js';
import type { Product, Resource } from '../../compiler/model/types.js';
import { formerlyNamed, withSpeltMessages } from '../kit/deprecations.js';
import { withStandIns } from '../kit/stand-ins.js';
import { moduleName, moduleSuffixes, optionName } from './names.js';
import type { Collection } from './settings.js';

/** A guard against deletion is no option here, under any name. */
const withoutFormerGuards = (resource: Resource): Resource =>
  resource.fields.some((field) => field.blocksDelete && field.formerNames)
    ? mapFields(resource, (field) => (field.blocksDelete ? { ...field, formerNames: undefined } : field))
    : resource;

export const withPast = rememberedFor((product: Product): Product => {
  const resources = product.resources.map((resource) =>
    withStandIns(withoutFormerGuards(resource), optionName),
  );
  return withSpeltMessages(
    { ...product, resources },
    { resource: (resource) => moduleName(product, resource), fields: () => optionName },
  );
});

/** A module that has another name now, or is gone. */
export interface Route {
  name: string;
  successor?: string;
  message?: string;
  owner: Pick<Product, 'name' | 'location'>;
}

export function routesOf(product: Product): Route[] {
  const redirects = product.resources.flatMap((resource) =>
    formerlyNamed(resource).flatMap((owner) =>
      moduleSuffixes(resource).map((suffix) => ({
        name: moduleName(product, owner) + suffix,
        successor: moduleName(product, resource) + suffix,
        owner,
      })),
    ),
  );
  const tombstones = (product.removed ?? []).flatMap((owner) =>
    moduleSuffixes({ iam: true }).map((suffix) => ({
      name: moduleName(product, owner) + suffix,
      message: owner.message,
      owner,
    })),
  );
  return [...redirects.filter(({ name, successor }) => name !== successor), ...tombstones];
}

/** The entries of `plugin_routing`. Ansible's checks want removals to be dated by a major release. */
export function routing(routes: Omit<Route, 'owner'>[], { fullName, version }: Collection) {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  const entryOf = ({ successor, message }: Omit<Route, 'owner'>) =>
    successor === undefined
      ? { tombstone: { removal_version: major > 0 ? `${major}.0.0` : `0.${minor}.0`, warning_text: message } }
      : {
          redirect: `${fullName}.${successor}`,
          deprecation: {
            removal_version: `${major + 1}.0.0`,
            warning_text: `Use ${fullName}.${successor} instead.`,
          },
        };
  return Object.fromEntries(routes.map((route) => [route.name, entryOf(route)]));
}
