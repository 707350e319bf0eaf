// Derives, from a definition, the configurations that add, change and clear one field.
import { equivalent, isInBody } from '../../../generator/core/index.js';
import { childrenOf } from '../../../generator/compiler/model/walk.js';
import { isOffered } from '../../../generator/targets/ansible/names.js';

/** Each trail runs from a top-level field down to one that an update can change and a read can show. */
export function updatableTrails(resource, owner = resource, above = []) {
  return childrenOf(owner).flatMap((field) => {
    const hasUpdate = above.length > 0 || resource.update || field.updateCall || field.toggle;
    const isSent = isInBody(field) || field.toggle;
    if (!hasUpdate || !isSent || !isOffered(field) || field.immutable || field.returned === 'never')
      return [];
    const below = updatableTrails(resource, field, [...above, field]);
    // A required object is always there, so only its fields change.
    return field.required && field.fields ? below : [[...above, field], ...below];
  });
}

const BY_FORMAT = {
  base64: ['b25l', 'dHdv'],
  cron: ['1 2 * * *', '3 4 * * *'],
  time: ['2030-01-01T00:00:00Z', '2031-01-01T00:00:00Z'],
  time_zone: ['Europe/Oslo', 'Asia/Tokyo'],
};

const exclusive = (owner, name) =>
  (owner.constraints ?? []).filter(
    ({ kind, fields }) => /exactly|conflicts/.test(kind) && fields.includes(name),
  );

export class Variations {
  /** `given` has values for the fields where the server wants more than the definition says. */
  constructor(given) {
    this.given = given;
  }

  candidates(shape) {
    const { format, min = 0, max = Infinity } = shape.validations?.[0] ?? {};
    if (shape.enumValues) return shape.enumValues;
    if (format === 'duration') return [`${min + 100}s`, `${min + 200}s`];
    if (format) return BY_FORMAT[format];
    if (shape.compare === 'quantity') return ['1Gi', '2Gi'];
    if (shape.kind === 'boolean') return [true, false];
    if (shape.kind === 'string') return ['one', 'two'];
    if (shape.kind === 'list') {
      const [first, second] = this.valuesOf(shape.item);
      return second === undefined ? [[first], [this.renamed(shape.item, first)]] : [[first], [second]];
    }
    if (shape.kind === 'map') return this.valuesOf(shape.item).map((item) => ({ key: item }));
    return [2, 4, max].filter((number) => number >= min && number <= max);
  }

  /** The item with another value in its first field that has one. */
  renamed({ fields }, item) {
    const field =
      fields.find((each) => each.name in item && this.valuesOf(each).length > 1) ??
      fields.find((each) => !(each.name in item));
    return { ...item, [field.name]: this.valuesOf(field).at(-1) };
  }

  /** One or two values, neither of which the server would hold anyway. */
  valuesOf(shape) {
    const given = shape.path && this.given(shape.path);
    if (given) return given;
    if (shape.kind === 'object') return [this.smallest(shape)];
    const unset = shape.defaultValue ?? shape.serverDefault;
    return this.candidates(shape)
      .filter((value) => shape.required || !equivalent(shape, value, unset))
      .slice(0, 2);
  }

  /** An object with what it requires, or else with its first field. */
  smallest({ fields, constraints = [] }) {
    const chosen = constraints.filter(({ kind }) => kind === 'exactly_one_of').map((each) => each.fields[0]);
    const offered = fields.filter(
      (field) => isOffered(field) && field.returned !== 'never' && !field.defaultFrom,
    );
    const needed = offered.filter((field) => field.required || chosen.includes(field.name));
    const included = needed.length > 0 ? needed : offered.slice(0, 1);
    return Object.fromEntries(included.map((field) => [field.name, this.valuesOf(field)[0]]));
  }

  /** The values with one field set, or without it, and with whatever else that takes. */
  withField(owner, values, [field, ...rest], value) {
    const start = values ?? this.valuesOf(owner)[0];
    if (owner.item) return [this.withField(owner.item, start[0], [field, ...rest], value), ...start.slice(1)];
    const { [field.name]: held, ...result } = start;
    const own = rest.length > 0 ? this.withField(field, held, rest, value) : value;
    for (const { kind, fields } of exclusive(owner, field.name)) {
      const others = owner.fields.filter(({ name }) => fields.includes(name) && name !== field.name);
      if (own !== undefined) for (const { name } of others) delete result[name];
      else if (kind === 'exactly_one_of' && !others.some(({ name }) => name in result))
        result[others[0].name] = this.valuesOf(others[0])[0];
    }
    return own === undefined ? result : { ...result, [field.name]: own };
  }

  /** The configuration to create, and then the named steps from it. A required field can only change. */
  steps(resource, base, trail, isRequired) {
    const field = trail.at(-1);
    const [first, second] = this.valuesOf(field).map((value) => this.withField(resource, base, trail, value));
    const without =
      field.required || isRequired ? undefined : this.withField(resource, base, trail, undefined);
    const steps = Object.entries({ start: without, add: first, change: second, clear: without });
    const [[, created], ...changes] = steps.filter(([, values]) => values);
    return { created, changes };
  }
}
