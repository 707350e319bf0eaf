// Draws products whose names and text are awkward. Many are not valid; root.ts keeps the parts that are.
import fc from 'fast-check';
import { upperFirst } from '../../../generator/compiler/model/names.js';
import { NAMES, TEXTS } from './words.js';

const oneOf = (...values) => fc.constantFrom(...values);
const record = (model, requiredKeys = Object.keys(model)) =>
  fc.record(model, { requiredKeys, noNullPrototype: true });
const several = (item, count) => fc.array(item, { minLength: count, maxLength: count });
const sometimes = (keys) => fc.oneof({ arbitrary: fc.constant({}), weight: 3 }, keys);
const merged = (...parts) => fc.tuple(...parts).map((all) => Object.assign({}, ...all));

const name = oneOf(...NAMES);
const TYPE_NAMES = [...new Set(NAMES.map(upperFirst))];
const typeName = oneOf(...TYPE_NAMES);
const word = name.map((one) => one.toLowerCase());
const text = fc.array(oneOf(...TEXTS), { minLength: 1, maxLength: 4 }).map((parts) => parts.join(''));
const key = fc.oneof(name, text);
const entries = (value) => several(fc.tuple(key, value), 2).map(Object.fromEntries);
const integer = oneOf(1, -1, 2 ** 31, 2 ** 53 - 1);

/** `samples` holds the field's value in an example, and then in its update. */
const leaf = (keys, value) => several(value, 2).map((samples) => ({ ...keys, samples }));
const withDefault = (field) =>
  fc
    .tuple(field, fc.boolean())
    .map(([{ samples, ...keys }, has]) =>
      has ? { ...keys, default_value: samples[0], samples: [undefined, samples[1]] } : { ...keys, samples },
    );

const LEAVES = [
  withDefault(leaf({ type: 'String' }, text)),
  withDefault(leaf({ type: 'String' }, text)),
  withDefault(leaf({ type: 'Integer' }, integer)),
  withDefault(leaf({ type: 'Integer', int64: true }, integer)),
  withDefault(leaf({ type: 'Double' }, oneOf(0.1, -1.5, 1e-7, 1e21, 3))),
  withDefault(leaf({ type: 'Boolean' }, fc.boolean())),
  withDefault(leaf({ type: 'Array', item_type: 'String' }, several(text, 2))),
  withDefault(leaf({ type: 'KeyValuePairs' }, entries(text))),
  withDefault(leaf({ type: 'Json' }, entries(text).map(JSON.stringify))),
  withDefault(
    fc
      .uniqueArray(key, { minLength: 2, maxLength: 4 })
      .map((values) => ({ type: 'Enum', enum_values: values, samples: values.slice(0, 2) })),
  ),
  merged(
    leaf({ type: 'String' }, text),
    record({ validation: record({ max_length: oneOf(999), hint: text }) }),
  ),
  leaf({ type: 'String', output: true }, fc.constant(undefined)),
  leaf({ type: 'String', write_only: true }, oneOf('a "secret" ${one}', "another 'secret'")),
];

function field(depth) {
  const holder = () => record({ holds: oneOf('one', 'list', 'map'), fields: several(field(depth - 1), 3) });
  return merged(
    record({ name, description: text }),
    fc.oneof(...LEAVES, ...(depth > 0 ? [holder(), holder(), holder()] : [])),
    sometimes(fc.oneof(record({ deprecation_message: text }), record({ former_names: several(name, 1) }))),
  );
}

const resource = (fields) =>
  merged(
    record({ description: text, parent: name, fields: several(field(2), fields) }),
    record({ example: record({ name: word, title: text, description: text }), message: text, literal: text }),
    sometimes(record({ iam_policy: fc.constant({}) })),
    sometimes(record({ deprecation_message: text })),
    sometimes(record({ former_names: several(typeName, 1) })),
  );

const AUTHS = [
  record({
    type: oneOf('api_key'),
    header: oneOf("X-`a'$%", 'constructor'),
    prefix: oneOf('"a" \\ ${b} */ '),
  }),
  record({ type: oneOf('api_key'), query: oneOf('a&b="c"', '__proto__') }),
  record({ type: oneOf('oauth2'), token_url: oneOf('a*/token', "o/token?a='b'") }),
  ...['bearer', 'basic', 'none'].map((type) => fc.constant({ type })),
];

/** Products take turns at the ways to be reached, so that a few of them have them all. */
const accessOf = (withGoogle) => [
  ...(withGoogle ? [fc.constant({})] : []),
  ...AUTHS.map((auth) => record({ auth, conventions: withGoogle ? oneOf('google', 'rest') : oneOf('rest') })),
];

const PACKAGES = {
  terraform: record(
    {
      prefix: word,
      go_module: fc.oneof(
        word,
        word.map((one) => `example.com/${one}`),
      ),
    },
    [],
  ),
  pulumi: record({ name: word, npm_name: word }, []),
  ansible: record({ namespace: word, name: word, author: text }, []),
};

export function draw(seed, { products, resources, fields, withGoogle }) {
  const ways = accessOf(withGoogle);
  const product = (_, index) =>
    merged(
      record({ display_name: text, description: text }),
      ways[index % ways.length],
      record({ removed: several(record({ name: typeName, message: text }), 1) }, []),
      record({ resources: several(resource(fields), resources) }),
    );
  const all = record({
    products: fc.tuple(...Array.from({ length: products }, product)),
    packages: record({ ...PACKAGES, repository: text }),
  });
  const deck = fc.shuffledSubarray(TYPE_NAMES, { minLength: TYPE_NAMES.length });
  const [[drawn, ...decks]] = fc.sample(fc.noBias(fc.tuple(all, deck, deck)), { seed, numRuns: 1 });
  // These names are dealt, so that a large enough root has every one.
  const owners = [drawn.products, drawn.products.flatMap((one) => one.resources)];
  for (const [at, names] of decks.entries())
    for (const [index, owner] of owners[at].entries()) owner.name = names[index % names.length];
  return drawn;
}
