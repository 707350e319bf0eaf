import { Type } from '@sinclair/typebox';
import {
  count,
  flag,
  identifier,
  matching,
  optionalList,
  optionalMap,
  optionalText,
  optionalTexts,
  record,
} from '../../compiler/keys/builders.js';

export const PACKAGE_KEYS = {
  prefix: matching(
    '^[a-z][a-z0-9]*$',
    "What every type name starts with. Defaults to `google`; choose another to run beside hashicorp/google. Without a Google product, defaults to the [root's name](authentication.md#names).",
  ),
  source: matching(
    '^([a-z0-9][a-z0-9.-]*/)?[a-z0-9][a-z0-9-]*/[a-z]([a-z0-9-]*[a-z0-9])?$',
    "The provider's source address, as `[HOST/]NAMESPACE/TYPE`. Defaults to `modsmith/<prefix>`.",
  ),
  go_module: matching(
    // Go keeps plain words for its own packages, and gives the other parts a meaning or refuses them.
    '^(?=[^/]*[.-])(?!.*/(vendor|con|prn|aux|nul|v[01]$)(/|$))[a-z0-9][a-z0-9.-]*[a-z0-9](/[\\w~-]+(\\.[\\w~-]+)*)*$',
    "The Go module's path, under which another provider imports the generated server. Its first part holds a dot or a hyphen. Defaults to the executable's name.",
  ),
};

export const RESOURCE_KEYS = {
  type_name: matching(
    '^[a-z][a-z0-9_]*$',
    "The whole type name after the prefix, if it is not the product's name and the resource's.",
  ),
  schema_version: count(
    'The version of the state that the provider writes. Terraform refuses state with a higher one. Defaults to 0.',
  ),
  identity_version: count('The version of the resource identity. Defaults to 1, as in hashicorp/google.'),
  identity_attributes: optionalTexts(
    "The attributes of the resource identity in hashicorp/google, if they are not the URL's variables. Those stay in it, and become optional.",
  ),
  moved_from: optionalList(
    'Types that stand for the same thing on the server, from which a `moved` block is accepted.',
    record(
      'One type. The identity and client-side attributes carry over by name, and a refresh reads the rest.',
      {
        type: identifier('Its name without the prefix.'),
        attributes: optionalMap(
          'Further top-level attributes to carry over, each with its dotted path in the other type.',
          Type.String(),
        ),
        shared: optionalMap(
          "For each of its maps that others write to, by dotted path: our fields that were entries of it, each with those keys. A field whose keys the old state does not have was somebody else's, and is kept until it is configured. In a key, `*` is a wildcard; alone, it marks the map that has the other entries. In a field's path, `list[]` is every item and `list[name=x]` is one.",
          Type.Record(Type.String(), Type.Array(Type.String())),
        ),
        iam_parent: optionalText(
          'The attribute in which its IAM resources name their parent. With this, they can be moved too.',
        ),
      },
    ),
  ),
};

export const FIELD_KEYS = {
  changes_on_update: flag(
    'This output is unknown until an update is applied, and so is all of `try(resource)`. Others are planned to stay as they are.',
  ),
  server_keys: optionalTexts(
    "For a `shared` map: the keys that the server may add. Any other key in another provider's state then counts as configured, so that removing it takes effect. `*` is a wildcard.",
  ),
};
