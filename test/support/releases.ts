// Three releases of a root. Its products come from the page on changing a definition, and from random histories.
import { load } from 'js-yaml';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { startEmulator } from '../../generator/emulator/index.js';
import { historyOf } from './histories.js';
import { scratchRoot, shippedFile } from './root.js';

const PAGE = shippedFile('docs/how-to/changing-definitions.md');
const blocksIn = (text, language) =>
  [...text.matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, 'g'))].map(([, block]) => block);
const STEPS = PAGE.split(/^## /m).flatMap((section) =>
  blocksIn(section, 'diff').flatMap((diff) =>
    diff.split('@@\n').map((hunk) => ({ title: section.split('\n')[0], hunk })),
  ),
);

/** The page's definition, after the steps with these titles. */
function definitionAfter(isTaken) {
  const side = (hunk, other) => hunk.replace(new RegExp(`^\\${other}.*\n`, 'gm'), '').replace(/^./gm, '');
  return STEPS.filter(({ title }) => isTaken(title)).reduce((text, { hunk }) => {
    const parts = text.split(side(hunk, '+'));
    if (parts.length !== 2) throw new Error(`This does not apply exactly once:\n${hunk}`);
    return parts.join(side(hunk, '-'));
  }, blocksIn(PAGE, 'yaml')[0]);
}

const named = (name, text) => load(text.replace('Post', name).replace('post.', `${name.toLowerCase()}.`));
const undeclared = (definition) =>
  JSON.parse(JSON.stringify(definition, (key, value) => (key === 'former_names' ? undefined : value)));

export const HISTORIES = [1, 2, 3, 4, 5, 6].map(historyOf);

/**
 * `Post` takes the page's steps. `Bare` and `Astray` take some without `former_names`, and `Bare` gets those one release
 * late. `Gone` loses all its resources, and the URL of `Wider` gains a variable.
 */
export function releaseRoot(index) {
  const after = (isTaken) => definitionAfter((title) => index > 0 && isTaken(title));
  const bare = named(
    'Bare',
    after((title) => title === 'Rename a field' || title === 'Change a type'),
  );
  const gone = named(
    'Gone',
    after(() => false),
  );
  return scratchRoot({
    'products/provider.yaml': { version: `1.${index}.0` },
    'products/post/api.yaml': after(() => true),
    'products/bare/api.yaml': index === 1 ? undeclared(bare) : bare,
    'products/astray/api.yaml': undeclared(
      named(
        'Astray',
        after((title) => title === 'Rename a URL variable'),
      ),
    ),
    'products/wider/api.yaml': {
      ...named(
        'Wider',
        after(() => false),
      ),
      resources: [
        {
          name: 'Trigger',
          base_url: `projects/{{project}}/${index > 0 ? 'locations/{{location}}/' : ''}triggers`,
          parameters: index > 0 ? [{ name: 'location', type: 'String', default_value: 'global' }] : [],
          properties: [{ name: 'name', type: 'String', required: true }],
        },
      ],
    },
    'products/gone/api.yaml':
      index > 0
        ? { ...gone, resources: [], removed: [{ name: 'Bucket', message: 'Use "Post" */ instead.' }] }
        : { ...gone, resources: gone.resources.slice(-1) },
    'products/dice/api.yaml': {
      name: 'Dice',
      versions: [{ name: 'ga', base_url: 'https://dice.googleapis.com/v1/' }],
      resources: HISTORIES.map((releases) => releases[index].resource),
    },
  });
}

/** The API, which no release changes. */
export function useApi() {
  let seen = 0;
  const api = {
    /** Those since the last call. */
    writes() {
      const requests = api.emulator.requests.slice(seen);
      seen = api.emulator.requests.length;
      return requests
        .filter(
          ({ method, path }) => method !== 'GET' && method !== 'CONNECT' && !path.includes(':getIamPolicy'),
        )
        .map(({ method, path }) => `${method} ${path}`);
    },
    queue: (product = 'post') =>
      api.emulator.get(product, 'Queue', `projects/my-project/locations/${FAR}/queues/q`),
    members: (product, location) =>
      api.emulator
        .request(
          'GET',
          `https://${product}.googleapis.com/v1/projects/my-project/locations/${location}/queues/q:getIamPolicy`,
        )
        .body.bindings?.flatMap(({ members }) => members) ?? [],
  };
  beforeAll(async () => void (api.emulator = await startEmulator({ root: releaseRoot(0) })));
  beforeEach(() => {
    api.emulator.reset();
    api.writes();
  });
  afterAll(() => api.emulator?.close());
  return api;
}

/** The provider's region is the near one. */
export const [NEAR, FAR] = ['us-central1', 'europe-west1'];
export const GRANT = { role: 'roles/viewer', member: 'group:team@example.com' };

/** One queue, in the names before the page's steps and after them. */
export const OLD_QUEUE = {
  name: 'q',
  location: FAR,
  kmsKeyName: 'key',
  deletionProtection: true,
  loggingConfig: { level: 'all' },
  retryConfig: { maxAttempts: 3, minBackoff: '1s' },
  target: { path: '/a' },
  ttl: '60s',
};
export const NEW_QUEUE = {
  name: 'q',
  region: FAR,
  kmsKey: 'key',
  protected: true,
  logging: { level: 'all' },
  retryConfig: { maxAttempts: 3 },
  backoff: { min: '1s' },
  target: '/a',
  ttlSeconds: 60,
};
/** With only the edit that the new release forces. */
export const KEPT_QUEUE = { ...OLD_QUEUE, target: '/a' };
/** For `Bare`. */
export const BARE_QUEUE = {
  ...NEW_QUEUE,
  region: undefined,
  location: FAR,
  retryConfig: OLD_QUEUE.retryConfig,
  backoff: undefined,
};

export const inSnakeCase = (values) =>
  JSON.parse(
    JSON.stringify(values).replace(/"\w+":/g, (key) =>
      key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
    ),
  );
