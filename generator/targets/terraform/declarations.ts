// The view of one resource's Go file: its type, its API and one table of fields for each object.
import { type Rule } from '../../core/index.js';
import { nonEmpty } from '../../compiler/collections.js';
import { hooksOfResource } from '../../compiler/model/hooks.js';
import { lowerFirst } from '../../compiler/model/names.js';
import { ownFieldSpec, ownResourceSpec, ownShapeSpec } from '../../compiler/model/spec.js';
import type { Field, HookReference, ModelShape, Product, Resource } from '../../compiler/model/types.js';
import { usesExpressions } from '../kit/expressions.js';
import { lastSteps } from '../kit/lines.js';
import { idVariable } from '../kit/shared.js';
import { settingsOf } from '../kit/target.js';
import { formerResources } from './former.js';
import * as go from './go.js';
import { FIELD_KEYS, RESOURCE_KEYS } from './keys.js';
import { attributeName, goName, iamArguments, keyName, listNames, typeName } from './names.js';
import { writersOf } from './spec-types.js';

const FIELD_WRITERS = writersOf('Field');
const SPEC_WRITERS = { ...writersOf('Resource'), iam: go.verbatim, rules: go.verbatim };

const ruleRow = ({ message, ...rule }: Rule): string =>
  go.row(go.membersOf({ ...rule, message }, writersOf('Rule')));

export const adapted = (hook: HookReference | undefined, adapter = 'Adapt'): string | undefined =>
  hook && `hook.${adapter}(${hook.function})`;

function fieldTables(resource: Resource, topName: string): { name: string; rows: string[] }[] {
  const tables = new Map<string, string[]>();
  const declare = (fields: Field[], wanted: string): string => {
    // Underscores in field names, and shortening, can make two paths spell one name.
    if (tables.has(wanted)) return declare(fields, `${wanted}_`);
    tables.set(wanted, []);
    tables.set(
      wanted,
      fields.map((field) => row(field, [topName, ...lastSteps(field.path)].join('_'))),
    );
    return wanted;
  };
  const layout = (shape: ModelShape, name: string): object => ({
    isSet: shape.isSet,
    keyName: keyName(shape),
    fields: shape.fields?.length ? declare(shape.fields, name) : undefined,
    item: shape.item && itemLiteral(shape.item, name),
  });
  const itemLiteral = (item: ModelShape, name: string): go.Code | undefined => {
    const literal = go.struct('&core.Field', FIELD_WRITERS)({ ...ownShapeSpec(item), ...layout(item, name) });
    return go.inline(literal) === '&core.Field{Kind: core.String}' ? undefined : literal;
  };
  const row = (field: Field, tableName: string): string => {
    const { name, stable: _unusedInGo, ...traits } = ownFieldSpec(field);
    const { changes_on_update: changes, server_keys: serverKeys } = settingsOf(FIELD_KEYS, field);
    const attribute = attributeName(resource, field);
    const members = {
      name,
      attribute: attribute === name ? undefined : attribute,
      ...traits,
      ...layout(field, tableName),
      expand: adapted(field.expandHook),
      flatten: adapted(field.flattenHook),
      writeOnly: field.writeOnly,
      changesOnUpdate: changes || undefined,
      serverKeys,
      deprecation: field.deprecation,
      description: field.description,
    };
    return go.row(go.membersOf(members, FIELD_WRITERS));
  };
  declare(resource.fields, topName);
  return [...tables].map(([name, rows]) => ({ name, rows }));
}

function namesOf(product: Product, resource: Resource) {
  const list = resource.list && listNames(product, resource);
  const idName = idVariable(resource.iam?.get.url ?? '');
  return {
    type: typeName(product, resource),
    listType: list?.type,
    listAttribute: list?.attribute,
    iamParent: iamArguments(product, resource).find(({ field }) => field.name === idName)?.name,
  };
}

function typeMembers(product: Product, resource: Resource, spec: string): go.Member[] {
  const settings = settingsOf(RESOURCE_KEYS, resource);
  const { type, ...others } = namesOf(product, resource);
  const members = {
    type,
    description: resource.description,
    deprecation: resource.deprecation,
    policyOnly: resource.policyOnly,
    ...others,
    schemaVersion: settings.schema_version,
    identityVersion: settings.identity_version ?? 1,
    identityAttributes: settings.identity_attributes,
    movedFrom: settings.moved_from?.map(({ type, attributes, shared, iam_parent }) => ({
      type,
      attributes,
      shared,
      iamParent: iam_parent,
    })),
    formerTypes: nonEmpty(formerResources(product, resource).map((former) => namesOf(product, former))),
    spec,
  };
  const move = go.struct('', {
    attributes: go.mapOf('string', go.plain),
    shared: go.mapOf('map[string][]string', go.mapOf('[]string', go.plain)),
  });
  return go.membersOf(members, {
    movedFrom: go.sliceOf('provider.Move', move),
    formerTypes: go.sliceOf('provider.FormerType', go.struct('')),
    spec: go.verbatim,
  });
}

const variableOf = (resource: Resource, part: string) => `${lowerFirst(goName(resource))}${part}`;

export const resourceVariable = (resource: Resource): string => variableOf(resource, 'Resource');

/** The variables of a resource's file, apart from the tables of nested fields. */
export function declaredNames(resource: Resource): string[] {
  const optional = [...(resource.rules?.length ? ['Rules'] : []), ...(resource.iam ? ['IAM'] : [])];
  return ['Resource', 'Spec', 'Fields', ...optional].map((part) => variableOf(resource, part));
}

export function resourceView(product: Product, resource: Resource): object {
  const named = (part: string) => variableOf(resource, part);
  const { rules = [], iam, ...spec } = ownResourceSpec(product, resource);
  const specMembers = {
    ...spec,
    fields: named('Fields'),
    rules: rules.length > 0 ? named('Rules') : undefined,
    iam: iam && named('IAM'),
    encoder: adapted(resource.encoderHook),
    decoder: adapted(resource.decoderHook),
    postCreate: adapted(resource.postCreateHook, 'AdaptStep'),
    preDelete: adapted(resource.preDeleteHook, 'AdaptStep'),
  };
  const declaration = (name: string, type: string, members: go.Member[]) => ({
    name,
    type,
    lines: go.aligned(members),
  });
  const view = {
    usesHooks: hooksOfResource(resource).length > 0,
    declarations: [
      declaration(
        resourceVariable(resource),
        'provider.Resource',
        typeMembers(product, resource, named('Spec')),
      ),
      declaration(named('Spec'), 'core.Resource', go.membersOf(specMembers, SPEC_WRITERS)),
      ...(iam ? [declaration(named('IAM'), 'core.IAM', go.membersOf(iam, writersOf('Iam')))] : []),
    ],
    rulesName: named('Rules'),
    rules: rules.map(ruleRow),
    tables: fieldTables(resource, named('Fields')),
  };
  const code = [
    ...view.declarations.flatMap(({ lines }) => lines),
    ...view.rules,
    ...view.tables.flatMap(({ rows }) => rows),
  ];
  return { ...view, usesExpressions: usesExpressions(code) };
}
