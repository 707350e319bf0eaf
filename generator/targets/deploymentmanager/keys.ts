import { Type } from '@sinclair/typebox';
import { identifier, matching } from '../../compiler/keys/builders.js';

export const PACKAGE_KEYS = {
  descriptor_base_url: matching(
    '^https://\\S+/$',
    'Where you host `out/deploymentmanager/`, ending in a slash. Without it, each config says where.',
  ),
};

export const PRODUCT_KEYS = {
  ...PACKAGE_KEYS,
  regions: Type.Optional(
    Type.Array(Type.String({ pattern: '^[a-z][a-z0-9-]*$' }), {
      description:
        'For an API with regional hosts: the regions that get a descriptor, beside those of the examples.',
    }),
  ),
  built_in_type: matching(
    '^gcp-types/[a-z0-9-]+$',
    "Google's own type provider, such as `gcp-types/NAME-v1`, to use in place of a generated one.",
  ),
  google_descriptor: matching(
    '^https://[^/\\s]+/\\S*[?&]version=\\w+$',
    "The URL of Google's Discovery document. It gives the resources that have a `google_name` a second type provider, which needs no hosting.",
  ),
};

export const RESOURCE_KEYS = {
  google_name: matching(
    '^(\\w+/\\{\\{\\w+\\}\\}/)+\\w+/\\{\\{\\w+\\}\\}$',
    "The resource's path in the collection of `google_descriptor` that the global host serves.",
  ),
  google_update_method: Type.Optional(
    identifier('What `google_descriptor` calls the update method. Defaults to `patch`.'),
  ),
};
