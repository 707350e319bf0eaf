// Products that are not Google's, for the tests of credentials and of packages without Google.
import { scratchRoot } from './root.js';

/** A team has options whose names a credential has too. */
export const ownProduct = (name, auth, more = {}) => ({
  name,
  conventions: 'rest',
  versions: [{ name: 'ga', base_url: `https://${name.toLowerCase()}.example.com/api/v1/` }],
  auth,
  resources: [
    {
      name: 'Team',
      description: 'People who work together.',
      base_url: 'teams',
      self_link: 'teams/{{name}}',
      update_verb: 'PATCH',
      properties: [
        { name: 'name', type: 'String', required: true, immutable: true, description: 'Its name.' },
        { name: 'username', type: 'String', description: 'Its owner.' },
        { name: 'scopes', type: 'Array', item_type: { type: 'String' }, description: 'What it may do.' },
        { name: 'labels', type: 'KeyValueLabels', description: 'Notes.' },
      ],
      examples: [{ name: 'basic', values: { name: 'ops', username: 'ada' }, update: { username: 'grace' } }],
    },
  ],
  ...more,
});

export const filesOf = (...products) =>
  Object.fromEntries(
    products.map((product) => [`products/${product.name.toLowerCase()}/api.yaml`, JSON.stringify(product)]),
  );

export const rootOf = (...products) => scratchRoot(filesOf(...products));

export const EVERY_KIND = [
  ownProduct('Header', { type: 'api_key', header: 'Authorization', prefix: 'token ' }),
  ownProduct('Query', { type: 'api_key', query: 'key' }),
  ownProduct('Bearer', { type: 'bearer' }),
  ownProduct('Basic', { type: 'basic' }),
  ownProduct(
    'Grant',
    { type: 'oauth2', token_url: 'https://login.example.com/token' },
    { scopes: ['teams'] },
  ),
  ownProduct('Open'),
];
