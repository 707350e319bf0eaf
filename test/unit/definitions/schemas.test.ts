import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { manualFiles, publishedSchemas } from '../../../scripts/reference.js';
import { specFiles } from '../../../scripts/spec-types.js';
import { shippedFile } from '../../support/root.js';

function undescribedKeys(schema, path = '') {
  if (typeof schema !== 'object' || schema === null) return [];
  const own = Object.entries(schema.properties ?? {}).flatMap(([key, child]) => [
    ...(child.description ? [] : [`${path}.${key}`]),
    ...undescribedKeys(child, `${path}.${key}`),
  ]);
  const inner = [schema.items, schema.additionalProperties, ...Object.values(schema.definitions ?? {})];
  return [...own, ...inner.flatMap((child) => undescribedKeys(child, path))];
}

test.each(Object.entries(publishedSchemas()))(
  '%s is a valid schema with a description on every key',
  (_name, schema) => {
    expect(() => new Ajv({ strictTypes: false }).compile(schema)).not.toThrow();
    expect(undescribedKeys(schema)).toEqual([]);
  },
);

test.each(Object.entries({ ...manualFiles(), ...(await specFiles()) }))(
  '%s is current (mend it with `npm run docs`)',
  (name, text) => {
    expect(shippedFile(name)).toBe(text);
  },
);
