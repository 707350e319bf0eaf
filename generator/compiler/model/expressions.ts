// Gives each key that holds an expression its variables and its result, and compiles it.
import { diagnostic, type Diagnostic } from '../diagnostics/diagnostic.js';
import { derivedFrom, locate } from '../diagnostics/positions.js';
import {
  BOOL,
  compileExpression,
  DYN,
  INT,
  listOf,
  objectOf,
  pathsRead,
  STRING,
} from '../expressions/index.js';
import {
  typeOfFields,
  typeOfShape,
  type CheckedExpression,
  type Scope,
  type Type,
} from '../expressions/index.js';
import type { ResourceDefinition } from '../keys/resource.js';
import { USUAL_ATTEMPTS, type RetryRule } from '../../core/index.js';
import { definitionOf } from './field.js';
import type { Field, ModelRule, ModelShape, Resource } from './types.js';
import { allFields, assignCompact, compact, followPath } from './walk.js';

/** The type of the API's value, as far as the definition tells it. */
function apiTypeOf({ toApi }: ModelShape): Type {
  return toApi && ['string', 'int', 'double', 'bool'].includes(toApi.type.kind)
    ? ({ kind: toApi.type.kind } as Type)
    : DYN;
}

function compileConversions(shape: ModelShape, diagnostics: Diagnostic[]): void {
  if (shape.item) compileConversions(shape.item, diagnostics);
  const definition = definitionOf(shape);
  if (definition.expand === undefined && definition.flatten === undefined) return;
  const type = typeOfShape<Field>(shape);
  const toApi = compileExpression(
    definition,
    'expand',
    { variables: { self: type }, result: DYN },
    diagnostics,
  );
  assignCompact(shape, { toApi });
  const scope = { variables: { self: apiTypeOf(shape) }, result: type, nullable: true };
  assignCompact(shape, { fromApi: compileExpression(definition, 'flatten', scope, diagnostics) });
}

/** The fields that an expression reads from the resource, each with those above it. */
export const trailsOf = (resource: Resource, expression: CheckedExpression): Field[][] =>
  pathsRead(expression).map((path) => followPath(resource, path).trail);

export function readsSecret(resource: Resource, expression: CheckedExpression): boolean {
  return trailsOf(resource, expression).some((trail) =>
    [...trail, ...allFields(trail.at(-1) ?? resource)].some((field) => field.sensitive),
  );
}

/** In the order of the definition, so that a default can read those above it. */
export function compileFieldKeys(resource: Resource, diagnostics: Diagnostic[]): void {
  for (const field of allFields(resource)) {
    const definition = definitionOf(field);
    const compile = (key: keyof typeof definition, scope: (type: Type) => Scope) =>
      definition[key] === undefined
        ? undefined
        : compileExpression(definition, key, scope(typeOfShape<Field>(field)), diagnostics);
    const ofResource = (result: Type) => ({
      variables: { self: typeOfFields(resource.fields) },
      result,
      nullable: true,
    });
    const ofChange = (type: Type) => ({ variables: { self: type, oldSelf: type }, result: BOOL });
    compileConversions(field, diagnostics);
    // Inside an output, a shared type's rules for users do not apply.
    if (field.output) continue;
    const defaultFrom = compile('default_from', ofResource);
    assignCompact(field, {
      defaultFrom,
      sensitive: defaultFrom && readsSecret(resource, defaultFrom),
      serverDefaultFrom: compile('server_default_from', ofResource),
      sameWhen: compile('same_when', ofChange),
      replaceWhen: compile('replace_when', ofChange),
    });
  }
}

/** `keyOf` is for a tool whose values are not keyed by field name. */
export function ruleScope(resource: Resource, keyOf?: (field: Field) => string): Scope {
  const type = typeOfFields(resource.fields, keyOf);
  return { variables: { self: type, oldSelf: type }, result: BOOL, changed: true };
}

/** A problem cannot point into a list, since a rule does not tell which item broke it. */
function placeOf(trail: Field[] = []): string | undefined {
  const end = trail.findIndex((field) => field.item);
  return trail.at(end)?.path;
}

export function compileRule(
  resource: Resource,
  definition: NonNullable<ResourceDefinition['rules']>[number],
  optOut: string | undefined,
  scope: Scope,
  diagnostics: Diagnostic[],
): ModelRule[] {
  const assert = compileExpression(definition, 'assert', scope, diagnostics);
  if (!assert) return [];
  const asksChanges = assert.changes.length > 0 ? 'changes' : undefined;
  const rule: ModelRule = compact({
    name: definition.name,
    assert,
    field: placeOf(trailsOf(resource, assert)[0]),
    needs: assert.variables.includes('oldSelf') ? 'oldSelf' : asksChanges,
    message: definition.message.trim(),
    warning: definition.severity === 'warning',
    optOut,
  });
  return [derivedFrom(rule, definition)];
}

const ERROR = objectOf({ status: INT, reasons: listOf(STRING), message: STRING, body: DYN });

function compileErrorTests(
  tests: ResourceDefinition['retry_on'],
  attempts: number | undefined,
  diagnostics: Diagnostic[],
): RetryRule[] | undefined {
  for (const vague of tests?.filter(({ status, when }) => (status ?? when) === undefined) ?? [])
    diagnostics.push(diagnostic('invalid-rule/retry', locate(vague)));
  return tests?.map((definition) =>
    compact({
      status: definition.status,
      reason: definition.reason,
      message: definition.message,
      when: compileExpression(definition, 'when', { variables: { self: ERROR }, result: BOOL }, diagnostics),
      attempts: definition.until_timeout ? undefined : attempts,
    }),
  );
}

export const compileRetries = ({ retry_on }: ResourceDefinition, diagnostics: Diagnostic[]) =>
  compileErrorTests(retry_on, USUAL_ATTEMPTS, diagnostics);

export function compileReplies(
  definition: ResourceDefinition,
  diagnostics: Diagnostic[],
): Resource['replies'] {
  const replies = compact({
    plain: definition.async?.operation?.style === 'accepted' || definition.plain_replies,
    messagePaths: definition.error_message,
    missingOn: compileErrorTests(definition.missing_on, undefined, diagnostics),
  });
  return Object.keys(replies).length > 0 ? replies : undefined;
}
