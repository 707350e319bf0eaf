// The requests that definitions give. test/fixtures/released/requests.json holds what 0.1.0 gave for the same calls.

const TYPES = {
  String: { field: {}, empty: '', value: 'a', other: 'b' },
  Integer: { field: {}, empty: 0, value: 1, other: 2 },
  Boolean: { field: {}, empty: false, value: true, other: true },
  Array: { field: { item_type: 'String' }, empty: [], value: ['a'], other: ['b'] },
  NestedObject: {
    field: { properties: [{ name: 'x', type: 'String' }] },
    empty: {},
    value: { x: 'a' },
    other: { x: 'b' },
  },
};

/** `label` is a type and the keys of the field `f`, such as `String stamp default_value`. */
export function resourceWith(label, name) {
  const [type, ...keys] = label.split(' ');
  const { field, other } = TYPES[type];
  const values = {
    default_value: other,
    server_default: other,
    default_from: 'project',
    server_default_from: 'g',
  };
  return {
    name,
    base_url: `projects/{{project}}/${name.toLowerCase()}`,
    update_verb: 'PATCH',
    update_mask: true,
    properties: [
      { name: 'name', type: 'String', required: true, url_param_only: true },
      { name: 'f', type, ...field, ...Object.fromEntries(keys.map((key) => [key, values[key] ?? true])) },
      { name: 'g', type: 'String' },
    ],
  };
}

/** Creates `first`, or changes it to `second` on a server that holds `live`. */
function send(core, spec, first, second?, live?, omitted = 'reset') {
  const identity = {
    ...Object.fromEntries(spec.identity.map((name) => [name, 'one'])),
    ...core.resolveIdentity(spec, first, { project: 'p', region: 'r1' }),
  };
  const { desired } = core.reconcile(spec, { config: first, omitted }, identity);
  const create = core.createRequest(spec, desired, identity);
  if (!second) return [create, ...core.followUpRequests(spec, desired, identity)];
  const held = live ?? create.body.cluster ?? create.body;
  const previous = omitted === 'reset' ? first : undefined;
  const versions = { config: second, previous, current: core.decode(spec, held, identity), omitted };
  return core.updateRequests(spec, core.reconcile(spec, versions, identity), held, identity);
}

export const requestsOfExample = (core, spec, { values, updated }) => [
  ...send(core, spec, values),
  ...(updated ? send(core, spec, values, updated) : []),
];

/** One line with the masks and bodies for `f` as it is omitted, empty and set, and then removed, emptied and left. */
export function requestsOfField(core, spec, label) {
  const { empty, value } = TYPES[label.split(' ')[0]];
  const config = (f?, g?) => JSON.parse(JSON.stringify({ name: 'w', f, g }));
  const creates = [undefined, empty, value].map((f) => send(core, spec, config(f)));
  const updates = ['reset', 'keep'].flatMap((omitted) => [
    send(core, spec, config(value), config(), { f: value }, omitted),
    send(core, spec, config(value), config(empty), { f: value }, omitted),
    send(core, spec, config(value), config(value), {}, omitted),
    send(core, spec, config(), config(undefined, 'g'), { f: value }, omitted),
  ]);
  const brief = ({ url, body }) =>
    `${url.split('updateMask=')[1] ?? ''}${JSON.stringify(body).replaceAll('"', "'")}`;
  return [...creates, ...updates].map((requests) => requests.map(brief).join() || '-').join(' ');
}
