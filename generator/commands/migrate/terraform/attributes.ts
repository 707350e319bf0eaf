// Writes, in terms of the new resource, the value that an attribute of the old one had.
import { apiPathOf } from '../../../core/index.js';
import { keyText, literalText } from '../../../formats/hcl/draft.js';
import { constantOf, literalKey, textAt, type Step } from '../../../formats/hcl/syntax.js';
import type { ConversionName, Rule } from '../../../formats/mapping/index.js';
import { Untranslatable } from '../findings.js';
import { COMMON_ITEMS } from '../subjects.js';
import type { Counterpart, MappedType } from './counterparts.js';
import { isPassedOn, targetsFor } from './keys.js';
import { hasFields, hclNameOf, pathText, routeNamed, type Route, type Target } from './routes.js';

export interface Reading<Type = MappedType> {
  type: Type;
  /** The text that the steps are in, and how it writes a block's only item. */
  text: string;
  first: string;
  /** Whether the reference counts on failing where a map lacks the key. */
  isTried: boolean;
  /** Whether the module declares aliases, which the new resource has resolved. */
  hasAliases: boolean;
  /** The text that gives the instance. */
  instance: string;
}

const asText = (value: string) => `tostring(${value})`;

const INVERSES: Partial<Record<ConversionName, (value: string) => string>> = {
  alias: (value) => value,
  boolean: asText,
  comma_list: (value) => `join(",", ${value})`,
  double: asText,
  int64: (value) => `tonumber(${value})`,
  integer: asText,
  last_segment: (value) => `basename(${value})`,
  seconds: (value) => `tonumber(trimsuffix(${value}, "s"))`,
};

function inverse({ convert, values, key }: Rule, value: string): string | undefined {
  if (convert) return INVERSES[convert]?.(value);
  if (!values) return value;
  if (key === undefined && 'true' in values) return `(${value} == ${JSON.stringify(values.true)})`;
  // Where two keys have one value, the first is the usual one.
  const table = Object.entries(values).filter(
    ([, to], index, all) => all.findIndex((other) => other[1] === to) === index,
  );
  return `lookup(${literalText(Object.fromEntries(table.map(([from, to]) => [String(to), from])))}, ${value}, ${value})`;
}

function noEqual(name: string, { type }: Reading): never {
  throw new Untranslatable(
    `${type.to} has no attribute with the same value as this "${name}"`,
    'Refer to a single attribute that both have, or to the variable that sets it.',
  );
}

const stepsText = (steps: Step[], { text }: { text: string }) =>
  steps.map((step) => textAt({ text }, step)).join('');

/** A splat stays one where each item only has steps added to it. */
function mapOver(list: string, name: string, value: (item: string) => string, splat?: string): string {
  const each = value(name);
  const steps = each.slice(name.length);
  if (splat && each.startsWith(name) && /^([.[]|$)/.test(steps)) return list + splat + steps;
  return `[for ${name} in ${list} : ${each}]`;
}

/** After `.*`, a bracket indexes the whole result. */
function splitAtSplat([splat, ...rest]: Step[], text: string): [Step[], Step[]] {
  const bracket =
    splat && text[splat.start] === '.' ? rest.findIndex(({ start }) => text[start] === '[') : -1;
  return bracket < 0 ? [rest, []] : [rest.slice(0, bracket), rest.slice(bracket)];
}

function plainValue({ rule, to }: Target, base: string, name: string, reading: Reading): string {
  const isComparable =
    !rule.by && !rule.matches && rule.constant === undefined && !to.some(({ pick }) => pick);
  const isAliased = rule.convert === 'alias' && reading.hasAliases;
  const value = isComparable && !isAliased ? inverse(rule, base + pathText(to, reading.first)) : undefined;
  if (value === undefined) return noEqual(name, reading);
  if (!rule.otherwise) return value;
  let routes = reading.type.routes;
  const steps = rule.otherwise.split('.').flatMap((part): Step[] => {
    const route = routes.find(({ field }) => apiPathOf(field) === part);
    routes = route?.children ?? [];
    const at = { start: 0, end: 0 };
    const item: Step[] =
      routes.length > 0 ? [{ ...at, kind: 'index', key: { ...at, kind: 'literal', value: 0 } }] : [];
    return [{ ...at, kind: 'attribute', name: route ? hclNameOf(route.field) : part }, ...item];
  });
  return `coalesce(${value}, ${valueAt(reading.type.routes, reading.instance, steps, reading)})`;
}

function entryValue(route: Route, base: string, [selector, ...rest]: Step[], reading: Reading): string {
  const [name, key] = [hclNameOf(route.field), literalKey(selector)];
  if (!selector || key === undefined) return noEqual(name, reading);
  if (route.target && isPassedOn(route, key, reading.type))
    return `${base}${pathText(route.target.to, reading.first)}[${literalText(key)}]`;
  const [target] = targetsFor(route, key);
  // Only text shows whether it is set.
  const kind = target?.to.at(-1)?.field.kind;
  if (!target || rest.length > 0 || (reading.isTried && kind !== 'string')) return noEqual(key, reading);
  const value = plainValue(target, base, key, reading);
  return reading.isTried ? `coalesce(${value})` : value;
}

/** An item of a block, from the item that it became. */
function itemValue({ children }: Route, item: string, steps: Step[], reading: Reading): string {
  if (steps.length > 0) return valueAt(children, item, steps, reading);
  const lines = children.map(
    (child) => `${keyText(hclNameOf(child.field))} = ${routeValue(child, item, [], reading)}`,
  );
  return `{\n${lines.join('\n')}\n}`;
}

function blockValue(route: Route, { to }: Target, base: string, steps: Step[], reading: Reading): string {
  const { field, leading } = route;
  const { text, first } = reading;
  const [selector, ...rest] = steps;
  const list = base + pathText(to, first);
  if (selector && selector.kind !== 'splat') {
    if (to.length === 0) return itemValue(route, base, rest, reading);
    if (!leading) return itemValue(route, list + textAt({ text }, selector), rest, reading);
    // The two APIs agree only on which item comes first.
    const isFirst = selector.kind === 'index' && constantOf(selector.key) === 0;
    return isFirst
      ? itemValue(route, base + pathText(leading, first) + first, rest, reading)
      : noEqual(hclNameOf(field), reading);
  }
  const [inner, outer] = splitAtSplat(steps, text);
  const value = (item: string) => itemValue(route, item, inner, reading);
  const all = leading ? `concat(${base}${pathText(leading, first)}, ${list})` : list;
  const items =
    to.length === 0
      ? `[${value(base)}]`
      : mapOver(all, `${hclNameOf(field)}_item`, value, selector && textAt({ text }, selector));
  return items + stepsText(outer, reading);
}

function routeValue(route: Route, base: string, rest: Step[], reading: Reading): string {
  const { field, target, entries } = route;
  if (field.compare === 'project' && field.defaultFrom !== undefined) return `${reading.instance}.project`;
  if (entries.length > 0) return entryValue(route, base, rest, reading);
  if (!target) return noEqual(hclNameOf(field), reading);
  if (hasFields(field)) return blockValue(route, target, base, rest, reading);
  return plainValue(target, base, hclNameOf(field), reading) + stepsText(rest, reading);
}

function valueAt(routes: Route[], base: string, [own, ...rest]: Step[], reading: Reading): string {
  const name = literalKey(own);
  const route = routeNamed(routes, name ?? '');
  return route ? routeValue(route, base, rest, reading) : noEqual(name ?? 'computed name', reading);
}

/** The id changes its form, and whatever holds the old one might be replaced if it saw the new. */
function oldId({ type: { mapping }, instance }: Reading): string {
  if (mapping.from.resource.idFormat === mapping.to.resource.idFormat) return `${instance}.id`;
  const nameOf = (name: string) =>
    mapping.to.resource.fields
      .filter((field) => field.name === name)
      .map(hclNameOf)
      .join();
  return `"${mapping.from.resource.idFormat.replace(/\{\{%?(\w+)\}\}/g, (_match, name: string) => `\${${instance}.${nameOf(name)}}`)}"`;
}

/** The steps start with an attribute, or with a splat of the instances. Throws `Untranslatable`. */
export function oldValue(steps: Step[], isMany: boolean, reading: Reading<Counterpart>): string {
  const { type, instance, text } = reading;
  const [step, ...rest] = steps;
  if (step?.kind === 'splat') {
    const [inner, outer] = splitAtSplat(steps, text);
    const value = (item: string) =>
      inner.length > 0 ? oldValue(inner, false, { ...reading, instance: item }) : item;
    const mapped = mapOver(instance, 'instance', value, textAt({ text }, step));
    // A splat also makes a list of one instance.
    return (
      (isMany ? mapped : mapped.replace(`in ${instance} :`, `in ${instance}[*] :`)) +
      stepsText(outer, reading)
    );
  }
  const name = literalKey(step) ?? '';
  if (type.kind === 'iam' && name === type.parentArgument.from)
    return `${instance}.${type.parentArgument.to}${stepsText(rest, reading)}`;
  if (type.kind === 'iam' || COMMON_ITEMS.includes(name)) return instance + stepsText(steps, reading);
  return name === 'id'
    ? oldId({ ...reading, type })
    : valueAt(type.routes, instance, steps, { ...reading, type });
}
