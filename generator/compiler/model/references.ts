// Resolves what one field says about others: constraints, rules and name patterns.
import { diagnostic, type Diagnostic, type Location } from '../diagnostics/diagnostic.js';
import { locate } from '../diagnostics/positions.js';
import { didYouMean } from '../diagnostics/suggest.js';
import type { FieldDefinition } from '../keys/field.js';
import type { ResourceDefinition } from '../keys/resource.js';
import { apiPathOf, type Constraint } from '../../core/index.js';
import { compileRule, ruleScope } from './expressions.js';
import { definitionOf } from './field.js';
import type { Field, ModelRule, Resource } from './types.js';
import { childrenOf, fieldNamed, followPath, innermost } from './walk.js';

/** Another alternative of the same `oneOf`, unless the definition already lets users choose only one. */
const isRival = (field: Field, other: Field) =>
  other.variant !== undefined &&
  apiPathOf(other) === apiPathOf(field) &&
  ![field, other].some((each) => definitionOf(each).exactly_one_of);

export class ReferenceResolver {
  constructor(
    private readonly resource: Resource,
    private readonly diagnostics: Diagnostic[],
  ) {}

  private reportUnknown(path: string, location: Location, missing: string, known: Field[]): void {
    const suggestion = didYouMean(missing, known);
    this.diagnostics.push(diagnostic('unknown-field', location, { path, suggestion }));
  }

  /** The fields from the resource down to the one that `path` names, tried from each start in turn. */
  private resolvePath(starts: Field[][], path: string, location: Location): Field[] | undefined {
    const attempts = starts.map((start) => ({ start, ...followPath(start.at(-1) ?? this.resource, path) }));
    const found = attempts.find((attempt) => attempt.missing === undefined);
    if (found) return [...found.start, ...found.trail];
    const [furthest] = attempts.sort((a, b) => b.trail.length - a.trail.length);
    const { start = [], trail = [], missing = path } = furthest ?? {};
    this.reportUnknown(path, location, missing, childrenOf(trail.at(-1) ?? start.at(-1) ?? this.resource));
    return undefined;
  }

  private dottedPath(trail: Field[], location: Location): string {
    const list = trail.slice(0, -1).find((field) => field.item);
    if (list) this.diagnostics.push(diagnostic('path-through-list', location, { list: list.name }));
    return trail.map((field) => field.name).join('.');
  }

  private addConstraint(kind: Constraint['kind'], members: Field[][], location: Location): void {
    const [first = []] = members;
    const depth = first.findIndex((field, index) =>
      members.some((member) => member[index] !== field || member.length === index + 1),
    );
    const parent = first[depth - 1];
    const owner = parent ? innermost(parent) : this.resource;
    const fields = [...new Set(members.map((member) => this.dottedPath(member.slice(depth), location)))];
    const signature = (paths: string[]) => (kind === 'required_with' ? paths : paths.toSorted()).join();
    const isKnown = owner.constraints?.some(
      (other) => other.kind === kind && signature(other.fields) === signature(fields),
    );
    const isTrivial = fields.length < 2 && (kind === 'conflicts' || kind === 'required_with');
    if (!isKnown && !isTrivial) owner.constraints = [...(owner.constraints ?? []), { kind, fields }];
  }

  private resolveConstraints(trail: Field[], definition: FieldDefinition): void {
    for (const kind of ['exactly_one_of', 'at_least_one_of', 'conflicts', 'required_with'] as const) {
      const names = definition[kind];
      if (!names?.length) continue;
      const starts = [trail.slice(0, -1), [], trail];
      const members = names.map((name, index) => this.resolvePath(starts, name, locate(names, index)));
      if (!members.every((member) => member !== undefined)) continue;
      const groups =
        kind === 'conflicts'
          ? members.map((member) => [trail, member])
          : [kind === 'required_with' ? [trail, ...members] : members];
      for (const group of groups) this.addConstraint(kind, group, locate(definition, kind));
    }
  }

  private siblingName(fields: Field[], name: string, location: Location): string {
    const field = fieldNamed(fields, name);
    if (!field) this.reportUnknown(name, location, name, fields);
    return field?.name ?? name;
  }

  private pathFromResource(path: string, location: Location): string {
    const trail = this.resolvePath([[]], path, location);
    return trail ? this.dottedPath(trail, location) : path;
  }

  /** The fields below the last of `trail`, at every depth. */
  resolveFields(trail: Field[] = []): void {
    const { resource } = this;
    const siblings = childrenOf(trail.at(-1) ?? resource);
    for (const field of siblings) {
      const at = (key: string) => locate(field, key);
      if (!field.output || field.stable)
        field.recomputedWith &&= field.recomputedWith.map((name) =>
          this.siblingName(siblings, name, at('recomputed_with')),
        );
      if (field.output) continue;
      this.resolveConstraints([...trail, field], definitionOf(field));
      for (const other of field.variant ? siblings.filter((sibling) => isRival(field, sibling)) : [])
        this.addConstraint(
          'conflicts',
          [
            [...trail, field],
            [...trail, other],
          ],
          at('variant'),
        );
      field.listKey &&= this.siblingName(childrenOf(field), field.listKey, at('list_key'));
      field.triggerResult &&= this.pathFromResource(field.triggerResult, at('trigger_result'));
      this.resolveFields([...trail, field]);
    }
  }

  rules(definitions: NonNullable<ResourceDefinition['rules']>): ModelRule[] {
    const { resource } = this;
    const scope = ruleScope(resource);
    return definitions.flatMap((rule) => {
      const optOut = rule.opt_out && this.siblingName(resource.fields, rule.opt_out, locate(rule, 'opt_out'));
      return compileRule(resource, rule, optOut, scope, this.diagnostics);
    });
  }

  findBy(names: string[]): string[] {
    return names.map((name, index) => this.siblingName(this.resource.fields, name, locate(names, index)));
  }
}
