import { Type, type TProperties } from '@sinclair/typebox';
import {
  API_VERSIONS,
  matching,
  optionalChoice,
  optionalMap,
  optionalRecord,
  optionalText,
  record,
} from './builders.js';
import { WORDS } from './effects.js';
import type { Keys } from './overrides.js';
import { part } from './row.js';

export const packageKeys = {
  version: part(
    matching(
      '^\\d+\\.\\d+\\.\\d+(-[0-9A-Za-z.-]+)?$',
      'The version to publish, such as `1.2.0`. Defaults to `0.1.0`.',
    ),
    { diff: WORDS },
  ),
  license: matching('^[0-9A-Za-z.+-]+$', 'An SPDX licence id. Defaults to `Apache-2.0`.'),
  repository: part(
    optionalText("The URL of the packages' source, which Ansible Galaxy needs and npm shows."),
    { diff: WORDS },
  ),
  api_version: optionalChoice(
    API_VERSIONS,
    'The API version to generate. Defaults to `ga`, or `beta` in Pulumi.',
  ),
};

const ownTargets = optionalMap(
  'Targets of your own, each under a name in lower-case letters and digits.',
  Type.String({
    pattern: '^(\\./|@?\\w)[^:]*$',
    description: 'A package, or a JavaScript file of the root whose path starts with `./`.',
  }),
);

/** Top-level keys hold for every package, unless the package's own section repeats them. */
export function providerSchema(targetKeys: Record<string, TProperties>) {
  const sections = Object.entries(targetKeys).map(([target, keys]) => [
    target,
    optionalRecord(`Settings of the ${target} package.`, { ...packageKeys, ...keys }),
  ]);
  return record('Names and versions of the generated packages: `products/provider.yaml`.', {
    ...packageKeys,
    targets: part(ownTargets, { diff: WORDS }),
    ...(Object.fromEntries(sections) as TProperties),
  });
}

export type PackageDefinition = Keys<typeof packageKeys>;
