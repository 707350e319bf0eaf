// Says how our requests and schemas differ from the official ones.
import { unescape } from 'node:querystring';
import { camelCase } from '../../../generator/compiler/model/names.js';
import { differences, inOrder, isRecord, mapValues, shown } from './values.js';

const ATTRIBUTION = /^goog-(terraform|pulumi)-provisioned$/;
const MASKS = ['updateMask', 'update_mask'];

/** A value less the differences that mean nothing: numbers as text, nulls, empty lists, and the order of sets. */
function plain(value, isSet, key = '') {
  if (Array.isArray(value)) {
    const items = value.map((item) => plain(item, isSet));
    return items.length === 0 ? undefined : isSet(key) ? inOrder(items) : items;
  }
  if (!isRecord(value)) return typeof value === 'number' ? String(value) : (value ?? undefined);
  const entries = Object.entries(mapValues(value, (item, name) => plain(item, isSet, name))).filter(
    ([name, item]) => item !== undefined && !ATTRIBUTION.test(name),
  );
  return entries.length === 0 && /labels|annotations/i.test(key) ? undefined : Object.fromEntries(entries);
}

/** The names that a schema's sets may have in a request. */
function setsIn({ attributes = {}, block_types: blocks = {} }) {
  return [
    ...Object.keys(attributes).filter((name) => attributes[name].type[0] === 'set'),
    ...Object.entries(blocks).flatMap(([name, { nesting_mode, block }]) => [
      ...(nesting_mode === 'set' ? [name] : []),
      ...setsIn(block),
    ]),
  ];
}

function comparable({ method, host, path, query: { alt: _, prettyPrint: __, ...query }, body }, isSet) {
  const url = unescape(host + path).replace(/\/$/, '');
  const mask = MASKS.flatMap((name) => query[name]?.split(',') ?? [])
    .filter(Boolean)
    .map((one) => one.split('.').map(camelCase).join('.'));
  const sent = plain(body ?? {}, isSet) ?? {};
  const named = [url, ...Object.values(query)].map((text) => `/${text}`);
  if (named.some((text) => text.endsWith(`/${String(sent.name).split('/').at(-1)}`))) delete sent.name;
  // The server reads no more of a body than its mask names.
  const isRead = (key) =>
    mask.length === 0 ||
    mask.includes('*') ||
    /etag|fingerprint/i.test(key) ||
    mask.some((one) => one.split('.')[0] === camelCase(key));
  const parameters = Object.entries(query).filter(([name, value]) => value !== '' && !MASKS.includes(name));
  return {
    request: `${method} ${url}`,
    query: Object.fromEntries(parameters.map(([name, value]) => [camelCase(name), value])),
    mask: [...new Set(mask)].sort().join() || undefined,
    body: Object.fromEntries(Object.entries(sent).filter(([key]) => isRead(key))),
  };
}

export function requestDifferences(theirs, ours, { block }, names = ['official', 'ours']) {
  const sets = setsIn(block).map(camelCase);
  const isSet = (key) => sets.includes(key) || sets.includes(key.replace(/s$/, ''));
  // Where a parent's path tells the host's location, the official provider fills it in only at its own endpoint.
  const lacksLocation = theirs[0]?.host.startsWith('-');
  const hostOf = ({ host }) => (lacksLocation ? host.replace(/^[^.]*-/, '') : host);
  const [expected, actual] = [theirs, ours].map((requests) =>
    requests.map((one) => comparable({ ...one, host: hostOf(one) }, isSet)),
  );
  const listed = (requests) => requests.map(({ request }) => request).join(', then ') || 'nothing';
  if (listed(expected) !== listed(actual))
    return [`${names[0]} sends ${listed(expected)}; ${names[1]} ${listed(actual)}`];
  return expected
    .flatMap((request, index) => differences(request, actual[index]))
    .map(({ path, a, b }) => `${path}: ${names[0]} ${shown(a)}, ${names[1]} ${shown(b)}`);
}

/** An attribute of objects takes the same values as blocks do. */
const kindOf = ({ type, nesting_mode }) =>
  nesting_mode ? `${nesting_mode} of blocks` : JSON.stringify(type).replace(/,\["object".*/, ' of objects]');

function blockDifferences(theirs, ours, prefix) {
  const members = (block) => ({ ...block.attributes, ...block.block_types });
  const isSettable = (member) => Boolean(member.optional || member.required || member.block);
  const isRequired = (member) => Boolean(member?.required || member?.min_items);
  const [expected, actual] = [members(theirs), members(ours)];
  return Object.keys({ ...expected, ...actual }).flatMap((name) => {
    const [a, b, path] = [expected[name], actual[name], prefix + name];
    if (!b) return [`${path} is missing`];
    if (isRequired(b) && !isRequired(a)) return [`${path} is required`];
    if (!a) return [];
    if (isSettable(a) && !isSettable(b)) return [`${path} cannot be set`];
    if (kindOf(a) !== kindOf(b)) return [`${path} is ${kindOf(b)}, not ${kindOf(a)}`];
    if (b.max_items && !(a.max_items <= b.max_items)) return [`${path} takes at most ${b.max_items}`];
    return a.block ? blockDifferences(a.block, b.block, `${path}.`) : [];
  });
}

/** What would refuse an official configuration or state. Arguments that only we have are no difference. */
export function schemaDifferences(theirs, ours, parents) {
  // No configuration without these works with the official provider either.
  const needed = parents.flatMap((name) => [`${name} is required`, `identity.${name} is required`]);
  // Neither provider can import without a part of the id, whether or not its schema says so.
  const identityOf = ({ identity }) => ({
    attributes: mapValues(identity?.attributes, (one, name) => ({
      ...one,
      type: 'string',
      optional: true,
      required: one.required || name in (theirs.identity?.attributes ?? {}),
    })),
  });
  return [
    ...(ours.version < theirs.version ? [`the version is ${ours.version}, not ${theirs.version}`] : []),
    ...blockDifferences(theirs.block, ours.block, ''),
    ...(theirs.identity ? blockDifferences(identityOf(theirs), identityOf(ours), 'identity.') : []),
  ].filter((text) => !needed.includes(text));
}
