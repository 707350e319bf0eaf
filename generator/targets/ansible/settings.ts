import { Type } from '@sinclair/typebox';
import { optionalText } from '../../compiler/keys/builders.js';
import type { Keys } from '../../compiler/keys/overrides.js';
import type { RenderContext } from '../kit/target.js';

/** A collection is a Python package, so these cannot name one. */
const KEYWORDS =
  'and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield';

const galaxyName = (description: string) =>
  Type.Optional(
    Type.String({
      description: `${description} It cannot be a keyword of Python.`,
      pattern: '^[a-z][a-z0-9]+(_[a-z0-9]+)*$',
      not: { enum: KEYWORDS.split('|') },
    }),
  );

export const packageKeys = {
  namespace: galaxyName("The collection's namespace. Defaults to `modsmith`."),
  name: galaxyName(
    "The collection's name. Defaults to `gcp`, or without a Google product to the [root's name](authentication.md#names).",
  ),
  author: optionalText('Who maintains the collection, as `Name (@handle)`. Defaults to the namespace.'),
};

export const namesFor = (word: string): { name: string } => ({
  name: word.length < 2 || KEYWORDS.split('|').includes(word) ? `${word}api` : word,
});

export interface Collection {
  namespace: string;
  name: string;
  /** `namespace.name`. */
  fullName: string;
  /** Within the target's folder. */
  folder: string;
  author: string;
  repository: string;
  version: string;
  license: string;
}

export function collectionOf(settings: RenderContext['settings']): Collection {
  const own = settings as Partial<Keys<typeof packageKeys>>;
  const { namespace = 'modsmith', name = 'gcp', author = namespace } = own;
  return {
    namespace,
    name,
    fullName: `${namespace}.${name}`,
    folder: `ansible_collections/${namespace}/${name}`,
    author,
    repository: settings.repository ?? '',
    version: settings.version,
    license: settings.license,
  };
}
