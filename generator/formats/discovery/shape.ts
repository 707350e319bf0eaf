// Checks that parsed JSON has the shape of `DiscoveryDocument`. Keys that modsmith does not read may hold anything.
import { diagnostic, type Diagnostic, type Location } from '../../compiler/diagnostics/diagnostic.js';
import { didYouMean } from '../../compiler/diagnostics/suggest.js';
import { entry, isObject, type Value } from '../../core/index.js';

const MAX_DEPTH = 200;
const MAX_NAME_LENGTH = 2000;
const MAX_PROBLEMS = 20;

type Path = (string | number)[];

interface Scope {
  schemas: Value | undefined;
  /** `describe` runs only for a problem that will be shown. */
  report(path: Path, describe: (location: Location) => Diagnostic): void;
}

type Check = (value: Value, path: Path, scope: Scope) => void;

function wrongType(path: Path, expected: string, scope: Scope): void {
  const subject = path.length > 0 ? `"${path.at(-1) ?? ''}"` : 'A Discovery document';
  scope.report(path, (at) => diagnostic('wrong-type', at, { subject, type: expected }));
}

const scalar =
  (type: string, expected: string): Check =>
  (value, path, scope) =>
    typeof value === type || wrongType(path, expected, scope);

const text = scalar('string', 'text');
const flag = scalar('boolean', 'true or false');

/** Names and paths go through patterns that take time in the square of their length. */
const name: Check = (value, path, scope) => {
  if (typeof value !== 'string' || value.length <= MAX_NAME_LENGTH) return text(value, path, scope);
  scope.report(path, (at) => diagnostic('too-large/name', at, { limit: MAX_NAME_LENGTH }));
};

const listOf =
  (check: Check): Check =>
  (value, path, scope) => {
    if (Array.isArray(value)) value.forEach((item, index) => check(item, [...path, index], scope));
    else wrongType(path, 'a list', scope);
  };

const objectOf =
  (checkFor: (key: string) => Check | undefined, required: string[] = []): Check =>
  (value, path, scope) => {
    if (!isObject(value)) return wrongType(path, 'an object', scope);
    if (path.length > MAX_DEPTH) return scope.report(path, (at) => diagnostic('too-deep/document', at));
    const suggestion = 'Every Discovery document has it here.';
    for (const key of required.filter((needed) => !Object.hasOwn(value, needed)))
      scope.report(path, (at) => diagnostic('missing-key', at, { key, suggestion }));
    for (const [key, child] of Object.entries(value)) checkFor(key)?.(child, [...path, key], scope);
  };
const mapOf = (check: Check) =>
  objectOf((key) => (value, path, scope) => {
    name(key, path, scope);
    check(value, path, scope);
  });
const record = (keys: Record<string, Check>, required?: string[]) =>
  objectOf((key) => (Object.hasOwn(keys, key) ? keys[key] : undefined), required);
const all = (check: Check, ...keys: string[]) => Object.fromEntries(keys.map((key) => [key, check]));

const reference: Check = (value, path, scope) => {
  if (typeof value !== 'string') return text(value, path, scope);
  if (entry(scope.schemas, value) !== undefined) return;
  scope.report(path, (at) => {
    const suggestion = didYouMean(value, Object.keys(scope.schemas ?? {}));
    return diagnostic('unknown-schema', at, { name: value, suggestion });
  });
};

const nestedSchema: Check = (...given) => schema(...given);
const schema: Check = record({
  ...all(text, 'id', 'type', 'format', 'description', 'default', 'pattern', 'location'),
  ...all(flag, 'readOnly', 'deprecated', 'required', 'repeated'),
  ...all(listOf(text), 'enum', 'enumDescriptions'),
  ...all(nestedSchema, 'items', 'additionalProperties'),
  $ref: reference,
  properties: mapOf(nestedSchema),
  enumDeprecated: listOf(flag),
  annotations: record({ required: listOf(text) }),
});

const method = record(
  {
    ...all(text, 'id', 'httpMethod', 'description'),
    ...all(name, 'path', 'flatPath'),
    ...all(listOf(text), 'parameterOrder', 'scopes'),
    ...all(schema, 'request', 'response'),
    deprecated: flag,
    parameters: mapOf(schema),
  },
  ['httpMethod', 'path'],
);

const resourceKeys = { methods: mapOf(method), resources: mapOf((...given) => resource(...given)) };
const resource: Check = record(resourceKeys);

const document = record(
  {
    ...resourceKeys,
    ...all(name, 'name', 'version', 'rootUrl', 'servicePath', 'title', 'canonicalName'),
    ...all(text, 'revision', 'description'),
    ...all(mapOf(schema), 'parameters', 'schemas'),
    endpoints: listOf(record(all(text, 'endpointUrl', 'location'))),
    auth: record({ oauth2: record({ scopes: record({}) }) }),
  },
  ['name', 'version', 'rootUrl'],
);

export function checkShape(data: Value, locate: (path: Path) => Location): Diagnostic[] {
  const problems: Diagnostic[] = [];
  const report: Scope['report'] = (path, describe) =>
    problems.length < MAX_PROBLEMS && problems.push(describe(locate(path)));
  document(data, [], { schemas: entry(data, 'schemas'), report });
  return problems;
}
