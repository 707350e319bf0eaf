// Requests for the shipped resources, changed at any place that a definition or a mapping knows.
import fc from 'fast-check';
import { wireOf } from '../../../generator/emulator/api/wire.js';
import { isObject, put } from '../../../generator/core/index.js';

/** Fields that hooks read and that no definition has are among these. */
const ODD_KEYS = ['__proto__', 'constructor', 'name', 'status', 'metadata', 'nodePools', 'nodeConfig'];
const ODD_TEXTS = [
  ...['', ' ', '0', '-1', '1.5', '9'.repeat(400), 'true', '0s', '500m', 'latest', 'never-ready', 'a:b/c,d'],
  ...['__proto__', 'constructor', '{{name}}', '../..', '\ud800', 'projects/p/secrets/s'],
  ...['null', '[1]', '[null]', '[{}]', '{"api":5}', '{"":[null]}', '['.repeat(50_000) + ']'.repeat(50_000)],
];
const ODD_VALUES = [null, 0, -1, 1e99, true, [], {}, [null], [[]], [{}], { config: null }, 'x'];

const anything = fc.oneof(fc.constantFrom(...ODD_VALUES), fc.jsonValue({ maxDepth: 2 }));

/** Most values have the right type, since the others are refused before any hook or mapping sees them. */
function valueFor({ kind, shape }) {
  const texts = fc.constantFrom(...(shape?.enumValues ?? []), ...ODD_TEXTS);
  const numbers = fc.constantFrom(0, -1, 1, 100, 2 ** 53, '9'.repeat(400));
  const fitting = {
    string: texts,
    integer: numbers,
    double: numbers,
    boolean: fc.boolean(),
    list: fc.constantFrom([], null),
    object: fc.constantFrom({}, null),
  }[kind];
  return fc.oneof({ arbitrary: fitting ?? anything, weight: 5 }, { arbitrary: anything, weight: 1 });
}

function placesIn(wire, path = []) {
  const steps = wire.item ? [[wire.kind === 'list' ? 0 : 'key', wire.item]] : [...(wire.children ?? [])];
  return steps.flatMap(([step, child]) => [[[...path, step], child], ...placesIn(child, [...path, step])]);
}

/** Arbitrary `{ path, value }` changes to a body of the served resource. */
export function changesTo({ whole, storedAs }) {
  const fields = placesIn(wireOf(whole));
  const objects = [
    [],
    ...fields.filter(([, { kind }]) => ['object', 'map'].includes(kind)).map(([at]) => at),
  ];
  const strays = objects.flatMap((path) => ODD_KEYS.map((key) => [[...path, key], {}]));
  const entries = (storedAs?.mapping.rules ?? [])
    .filter(({ key, output }) => key && !output)
    .map(({ from, key }) => [[...from.split('.'), key], { kind: 'string' }]);
  const among = (places) =>
    fc.constantFrom(...places).chain(([path, wire]) => valueFor(wire).map((value) => ({ path, value })));
  const shallow = [...fields, ...strays].filter(([path]) => path.length <= 2);
  const kinds = [fields, fields, shallow, strays, entries, entries].filter((places) => places.length > 0);
  return fc.array(fc.oneof(...kinds.map(among)), { minLength: 1, maxLength: 3 });
}

export function changed(original, changes) {
  const body = structuredClone(original);
  for (const { path, value } of changes) {
    let owner = body;
    for (const [index, step] of path.slice(0, -1).entries()) {
      const isList = typeof path[index + 1] === 'number';
      if (!Object.hasOwn(owner, step) || !(isList ? Array.isArray : isObject)(owner[step]))
        put(owner, step, isList ? [] : {});
      owner = owner[step];
    }
    put(owner, path.at(-1), structuredClone(value));
  }
  return body;
}
