// The YAML that declares a change, so that it costs users less.
import { stringify } from 'yaml';
import type { Location } from '../../../compiler/diagnostics/diagnostic.js';
import { formerPlaces } from '../../../compiler/model/former.js';
import { mapResource } from '../../../compiler/model/narrow.js';
import type { FormerName, ModelShape } from '../../../compiler/model/types.js';
import { compact } from '../../../compiler/model/walk.js';
import type { Fix } from '../types.js';
import type { FieldPair } from './rule.js';

const inFlow = (value: unknown) =>
  stringify(value, {
    collectionStyle: 'flow',
    flowCollectionPadding: false,
    lineWidth: 0,
    compat: 'yaml-1.1',
  })
    .trim()
    .replace(/\n\s*/g, ' ');

export const fixAt = (location: Location, owner: string, key: string, value: unknown): Fix => ({
  location,
  owner,
  yaml: `${key}: ${inFlow(value)}`,
});

function definitionOf({ type, enumValues, fields, item, kind, keyName }: ModelShape): object | string {
  const hasOwnItem = item && !type.startsWith('KeyValue');
  const keys = compact({
    enum_values: enumValues,
    key_name: keyName,
    properties: fields?.map((field) => {
      const shape = definitionOf(field);
      return { name: field.name, ...(typeof shape === 'string' ? { type: shape } : shape) };
    }),
    [kind === 'list' ? 'item_type' : 'value_type']: hasOwnItem && definitionOf(item),
  });
  const own = type === 'ResourceRef' ? 'String' : type;
  return Object.keys(keys).length > 0 ? { type: own, ...keys } : own;
}

const CONVERSIONS: Partial<Record<ModelShape['kind'], string>> = {
  string: 'string(self)',
  integer: 'int(self)',
  double: 'double(self)',
  boolean: 'bool(self)',
};

/** Empty, and so refused, where only the author can tell. */
function conversion(before: ModelShape, after: ModelShape): string {
  if (after.kind === 'list' && after.item?.kind === before.kind) return '[self]';
  const isPlain = [before, after].every(({ kind }) => kind in CONVERSIONS);
  const isNumberAndFlag =
    [before, after].some(({ kind }) => kind === 'boolean') &&
    ![before, after].some(({ kind }) => kind === 'string');
  return isPlain && !isNumberAndFlag ? (CONVERSIONS[after.kind] ?? '') : '';
}

const entryOf = ({ name, shape, convert, message }: FormerName) =>
  convert || message
    ? compact({
        name,
        type: shape && definitionOf(shape),
        convert: convert?.source,
        deprecation_message: message,
      })
    : name;

/** The spelling of the old place that `former_names` would understand, if there is one. */
function formerName({ before, after, resources, isMoved }: FieldPair): string | undefined {
  if (!isMoved) return before.name;
  // A path from a named type holds for each of its uses.
  const inType = before.declaredAt?.split('.')[0] === after.declaredAt?.split('.')[0] && before.declaredAt;
  return [inType || [], before.path, `.${before.path}`].flat().find((name) => {
    const formerNames = [{ name, location: after.location }];
    const tried = mapResource(resources.after, (field) =>
      field.path === after.path ? { ...field, formerNames } : field,
    );
    return formerPlaces(tried).some(({ path, field }) => path === before.path && field.path === after.path);
  });
}

/** The field's whole `former_names`, with an entry for what it was at the base. */
export function formerNameFix(pair: FieldPair): Fix | undefined {
  const { before, after, surface } = pair;
  const name = pair.canDeclare && !pair.former && formerName(pair);
  if (!name) return undefined;
  const isRetyped = before.kind !== after.kind && surface.typeOf(before) !== surface.typeOf(after);
  if (!isRetyped && before.path === after.path) return undefined;
  const entry = isRetyped ? { name, type: definitionOf(before), convert: conversion(before, after) } : name;
  const earlier = (after.formerNames ?? []).filter((former) => former.name !== name || former.shape);
  return fixAt(after.location, after.name, 'former_names', [...earlier.map(entryOf), entry]);
}
