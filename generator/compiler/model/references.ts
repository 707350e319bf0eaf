// Resolves what one field says about others: constraints, rules, defaults and name patterns.
import { diagnostic, type Diagnostic, type Location } from '../diagnostics/diagnostic.js';
import { derivedFrom, locate } from '../diagnostics/positions.js';
import { didYouMean } from '../diagnostics/suggest.js';
import type { FieldDefinition } from '../schema/field.js';
import type { ConditionDefinition, ResourceDefinition } from '../schema/resource.js';
import type { Condition, Constraint, Rule, Value } from '../../core/index.js';
import type { FieldBuilder } from './field.js';
import type { Field, Resource } from './types.js';
import { childrenOf, compact, fieldNamed, followPath, innermost } from './walk.js';

type Owner = Resource | Field;

/** The fields from the resource down to the one that `path` names, tried from each start in turn. */
function resolvePath(
  resource: Resource,
  starts: Field[][],
  path: string,
  location: Location,
  diagnostics: Diagnostic[],
): Field[] | undefined {
  const attempts = starts.map((start) => ({ start, ...followPath(start.at(-1) ?? resource, path) }));
  const found = attempts.find((attempt) => attempt.missing === undefined);
  if (found) return [...found.start, ...found.trail];
  const {
    start = [],
    trail = [],
    missing = path,
  } = attempts.sort((a, b) => b.trail.length - a.trail.length)[0] ?? {};
  const names = childrenOf(trail.at(-1) ?? start.at(-1) ?? resource).map((field) => field.name);
  diagnostics.push(diagnostic('unknown-field', location, { path, suggestion: didYouMean(missing, names) }));
  return undefined;
}

function dottedPath(trail: Field[], location: Location, diagnostics: Diagnostic[]): string {
  const list = trail.slice(0, -1).find((field) => field.item);
  if (list) diagnostics.push(diagnostic('path-through-list', location, { list: list.name }));
  return trail.map((field) => field.name).join('.');
}

function addConstraint(
  resource: Resource,
  kind: Constraint['kind'],
  members: Field[][],
  location: Location,
  diagnostics: Diagnostic[],
): void {
  const [first = []] = members;
  const depth = first.findIndex((field, index) =>
    members.some((member) => member[index] !== field || member.length === index + 1),
  );
  const parent = first[depth - 1];
  const owner = parent ? innermost(parent) : resource;
  const fields = [
    ...new Set(members.map((member) => dottedPath(member.slice(depth), location, diagnostics))),
  ];
  const signature = (paths: string[]) => (kind === 'required_with' ? paths : paths.toSorted()).join();
  const isKnown = owner.constraints?.some(
    (other) => other.kind === kind && signature(other.fields) === signature(fields),
  );
  const isTrivial = fields.length < 2 && (kind === 'conflicts' || kind === 'required_with');
  if (!isKnown && !isTrivial) owner.constraints = [...(owner.constraints ?? []), { kind, fields }];
}

function resolveConstraints(
  resource: Resource,
  trail: Field[],
  definition: FieldDefinition,
  diagnostics: Diagnostic[],
): void {
  for (const kind of ['exactly_one_of', 'at_least_one_of', 'conflicts', 'required_with'] as const) {
    const names = definition[kind];
    if (!names?.length) continue;
    const starts = [trail.slice(0, -1), [], trail];
    const members = names.map((name, index) =>
      resolvePath(resource, starts, name, locate(names, index), diagnostics),
    );
    if (!members.every((member) => member !== undefined)) continue;
    const groups =
      kind === 'conflicts'
        ? members.map((member) => [trail, member])
        : [kind === 'required_with' ? [trail, ...members] : members];
    for (const group of groups) addConstraint(resource, kind, group, locate(definition, kind), diagnostics);
  }
}

function siblingName(fields: Field[], name: string, location: Location, diagnostics: Diagnostic[]): string {
  const [field, names] = [fieldNamed(fields, name), fields.map((other) => other.name)];
  if (!field)
    diagnostics.push(
      diagnostic('unknown-field', location, { path: name, suggestion: didYouMean(name, names) }),
    );
  return field?.name ?? name;
}

function pathFromResource(
  resource: Resource,
  path: string,
  location: Location,
  diagnostics: Diagnostic[],
): string {
  const trail = resolvePath(resource, [[]], path, location, diagnostics);
  return trail ? dottedPath(trail, location, diagnostics) : path;
}

export function resolveFieldReferences(
  resource: Resource,
  builder: FieldBuilder,
  owner: Owner = resource,
  trail: Field[] = [],
): void {
  const { diagnostics } = builder;
  const siblings = childrenOf(owner);
  for (const field of siblings) {
    const at = (key: string) => locate(field, key);
    if (!field.output || field.stable)
      field.recomputedWith &&= field.recomputedWith.map((name) =>
        siblingName(siblings, name, at('recomputed_with'), diagnostics),
      );
    if (field.output) continue;
    resolveConstraints(resource, [...trail, field], builder.sources.get(field) ?? {}, diagnostics);
    field.listKey &&= siblingName(childrenOf(field), field.listKey, at('list_key'), diagnostics);
    field.serverDefaultFrom &&= pathFromResource(
      resource,
      field.serverDefaultFrom,
      at('server_default_from'),
      diagnostics,
    );
    field.triggerResult &&= pathFromResource(
      resource,
      field.triggerResult,
      at('trigger_result'),
      diagnostics,
    );
    const variables = resource.fields.filter((candidate) => resource.identity.includes(candidate.name));
    field.defaultFrom &&= siblingName(variables, field.defaultFrom, at('default_from'), diagnostics);
    resolveFieldReferences(resource, builder, field, [...trail, field]);
  }
}

export function buildRules(
  resource: Resource,
  definitions: NonNullable<ResourceDefinition['rules']>,
  diagnostics: Diagnostic[],
): Rule[] {
  const toCondition = (condition: ConditionDefinition): Condition =>
    derivedFrom(
      {
        ...compact({
          field: pathFromResource(resource, condition.field, locate(condition, 'field'), diagnostics),
          oneOf: (condition.equals === undefined ? condition.one_of : [condition.equals]) as
            Value[] | undefined,
          matches: condition.matches,
          hasKey: condition.has_key,
          versionAtMost: condition.version_at_most,
          not: condition.not,
        }),
        ...(condition.set !== undefined && { set: condition.set }),
        ...(condition.changed !== undefined && { changed: condition.changed }),
      },
      condition,
    );
  return definitions.map((rule) =>
    derivedFrom(
      compact({
        name: rule.name,
        when: rule.when.map(toCondition),
        require: rule.require?.map(toCondition),
        message: rule.message.trim(),
        warning: rule.severity === 'warning',
        optOut:
          rule.opt_out && siblingName(resource.fields, rule.opt_out, locate(rule, 'opt_out'), diagnostics),
      }),
      rule,
    ),
  );
}

export function resolveFindBy(resource: Resource, names: string[], diagnostics: Diagnostic[]): string[] {
  return names.map((name, index) => siblingName(resource.fields, name, locate(names, index), diagnostics));
}
