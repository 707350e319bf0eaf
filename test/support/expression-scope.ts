// A resource for expressions to read.
import { checkExpression } from '../../generator/compiler/expressions/check.js';
import { DYN, typeOfFields } from '../../generator/compiler/expressions/index.js';

const field = (name, kind, more) => ({ name, kind, ...more });
const PORT = [
  field('name', 'string'),
  field('port', 'integer'),
  field('open', 'boolean', { defaultValue: true }),
];

const resource = typeOfFields([
  field('name', 'string'),
  field('version', 'string'),
  field('tier', 'string', { enumValues: ['BASIC', 'PREMIUM'], defaultValue: 'BASIC' }),
  field('sizeGb', 'integer', { defaultValue: 10 }),
  field('count', 'integer'),
  field('ratio', 'double'),
  field('enabled', 'boolean'),
  field('labels', 'map', { item: { kind: 'string' } }),
  field('weights', 'list', { item: { kind: 'double' } }),
  field('containers', 'list', { item: { kind: 'object', fields: PORT } }),
  field('main', 'object', { fields: PORT }),
  field('spare', 'object', { fields: PORT }),
]);

export const SCOPE = { variables: { self: resource, oldSelf: resource, body: DYN }, changed: true };

export const compile = (source, scope) => checkExpression(source, { ...SCOPE, ...scope });
