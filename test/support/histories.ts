// Random histories of one resource. The API stays as it is, while each release renames, moves and splits fields, and says so.
import { setPath } from '../../generator/core/index.js';

function randomOf(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  const below = (count) => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x297a2d39;
    return (state >>> 8) % count;
  };
  return (items) => items[below(items.length)];
}

const KINDS = [
  [{ type: 'String' }, 'text'],
  [{ type: 'String', immutable: true, ignore_read: true }, 'unread'],
  [{ type: 'String', immutable: true }, 'fixed'],
  [{ type: 'String', sensitive: true }, 'hush-hush'],
  [{ type: 'String', default_value: 'usual' }, 'unusual'],
  [{ type: 'Integer' }, 7],
  [{ type: 'Boolean' }, true],
  [{ type: 'Array', item_type: 'String' }, ['a', 'b']],
  [{ type: 'KeyValuePairs' }, { key: 'value' }],
];
const EDITS = 6;

class History {
  count = 0;

  constructor(seed) {
    this.pick = randomOf(seed);
    const leaves = (group, count) =>
      Array.from({ length: count }, () => this.node(group, ...this.pick(KINDS)));
    const holder = (keys, count) => {
      const node = this.node(undefined, keys);
      return Object.assign(node, {
        children: leaves(keys.type === 'NestedObject' ? node.api : undefined, count),
      });
    };
    this.top = [
      this.node(undefined, { type: 'String', required: true }, 'needed'),
      this.node(undefined, { type: 'KeyValueLabels' }, { team: 'post' }),
      holder({ type: 'NestedObject' }, 3),
      holder({ type: 'NestedObject' }, 3),
      holder({ type: 'Array' }, 2),
      holder({ type: 'Map' }, 2),
    ];
  }

  /** Plural, so that Pulumi leaves the name of a list alone. */
  freshName = () =>
    `part${String.fromCharCode(65 + (this.count % 26), 97 + Math.floor(this.count++ / 26))}ds`;

  /** `group` is the API's object that holds the field. */
  node(group, keys, value = undefined) {
    const name = this.freshName();
    return { name, api: name, group, keys, value, former: [] };
  }

  places = () => this.top.flatMap((node) => [[node], ...(node.children ?? []).map((child) => [node, child])]);

  edit(released) {
    const trail = this.pick(this.places());
    const [node, parent] = trail.toReversed();
    if (!node.group || this.pick([true, false, false])) return void (node.name = this.freshName());
    const siblings = parent?.children ?? this.top;
    if (siblings.length === 1) return;
    const blocks = this.top.filter((other) => other.api === node.group && other !== parent);
    const split = { ...this.node(undefined, { type: 'NestedObject' }), api: node.group, children: [] };
    const block = this.pick([...blocks, split, ...(parent ? [undefined] : [])]);
    if (block === split) this.top.push(split);
    siblings.splice(siblings.indexOf(node), 1);
    (block?.children ?? this.top).push(node);
    // A former name cannot come back into use.
    if (node.former.length > 0 || released.has(node))
      node.name = node.former.length > 0 ? this.freshName() : this.pick([node.name, this.freshName()]);
  }

  change() {
    const pathOf = (trail) => trail.map(({ name }) => name).join('.');
    const released = new Map(
      this.places().map((trail) => [trail.at(-1), { trail, path: pathOf(trail), name: trail.at(-1).name }]),
    );
    for (let step = 0; step < EDITS; step++) this.edit(released);
    for (const trail of this.places()) {
      const [node, parent] = trail.toReversed();
      const was = released.get(node);
      if (!was) continue;
      const hasMoved = was.trail.at(-2) !== parent;
      // A sibling's name would mean something else in another block.
      if (hasMoved) node.former = node.former.map((entry) => ({ ...entry, written: entry.path }));
      const path = was.path.includes('.') ? was.path : `.${was.path}`;
      if (hasMoved || was.name !== node.name) node.former.push({ path, written: hasMoved ? path : was.name });
    }
  }

  release() {
    const fieldOf = (node, parent) => {
      const properties = node.children?.map((child) => fieldOf(child, node));
      const item = { type: 'NestedObject', properties };
      const inner = { NestedObject: { properties }, Array: { item_type: item }, Map: { value_type: item } };
      return {
        name: node.name,
        api_name: node.group && !parent ? `${node.group}.${node.api}` : node.api,
        ...node.keys,
        ...(properties && inner[node.keys.type]),
        ...(node.former.length > 0 && { former_names: node.former.map(({ written }) => written) }),
      };
    };
    const valuesOf = (nodes) => {
      const values = {};
      for (const { name, keys, value, children } of nodes) {
        const object = children && valuesOf(children);
        setPath(
          values,
          name,
          value ?? { NestedObject: object, Array: [object], Map: { first: object } }[keys.type],
        );
      }
      return values;
    };
    return { properties: this.top.map((node) => fieldOf(node)), values: valuesOf(this.top) };
  }
}

/** Three releases, each with its resource and one configuration. All three configurations mean the same. */
export function historyOf(seed) {
  const history = new History(seed);
  return [0, 1, 2].map((index) => {
    if (index > 0) history.change();
    const { properties, values } = history.release();
    const resource = {
      name: `Seed${seed}`,
      base_url: `projects/{{project}}/seed${seed}s`,
      update_verb: 'PATCH',
      update_mask: true,
      properties: [{ name: 'name', type: 'String', required: true, name_format: 'full' }, ...properties],
    };
    return { resource, values: { name: 'one', ...values } };
  });
}
