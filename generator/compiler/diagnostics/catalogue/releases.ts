// What `package` finds in `provider.yaml` before it builds anything.
import type { Catalogue } from '../entry.js';

const packaging = (settings: string, target: string) => ({
  'products/provider.yaml': settings,
  run: `modsmith package --dest dist --target ${target}`,
});

export const RELEASES = {
  'no-repository': {
    message: 'Ansible Galaxy refuses a collection without the http or https URL of its repository',
    cause: 'A registry links each package to its source.',
    example: packaging('version: 1.0.0', 'ansible'),
    remedy: 'Add `repository: URL` to products/provider.yaml.',
  },
  'placeholder-repository': {
    severity: 'warning',
    message: 'The packages will name a placeholder as their repository',
    cause: '`init` writes one, so that a new root can be packaged at once.',
    example: packaging('repository: https://example.com/shop', 'ansible'),
    remedy: "Write your repository's URL before you publish.",
  },
  'no-licence-text': {
    message: 'SPDX does not list the licence <id>, and the root has no text for it',
    cause: 'Every archive holds the text of its licence.',
    example: packaging('license: LicenseRef-Shop', 'deploymentmanager'),
    remedy: 'Correct the id, or put the text in the root as LICENSE or as LICENSES/ID.txt.',
  },
  'wrong-version': {
    message: [
      'Version <version> is too small for <target>, since changes after <current> break its users',
      'Make it <next>. `modsmith diff --base <base>` lists the breaks.',
    ],
    variants: {
      'not-later': [
        'Version <version> of <target> must be later than <current>, which <base> has',
        'Raise it.',
      ],
      tag: [
        'The tag <tag> does not name version <version> of <target>',
        'Registries look for the tag v<version>. Change the version, or the tag.',
      ],
      form: ['<version> is not a semantic version', 'Leave out leading zeros and empty parts.'],
    },
    cause: 'Users take any later version that their constraint allows, trusting that it breaks nothing.',
    example: {
      'products/provider.yaml': 'version: 1.0.0',
      run: 'mkdir base && cp -r products base && grep -v colour base/products/shop/api.yaml > products/shop/api.yaml && modsmith package --dest dist --target deploymentmanager --base base',
    },
    remedy: 'Raise `version` in products/provider.yaml.',
  },
} as const satisfies Catalogue;
