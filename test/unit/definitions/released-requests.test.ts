import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadProducts } from '../../../generator/build/project.js';
import { toSpec } from '../../../generator/compiler/model/spec.js';
import * as core from '../../../generator/core/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { requestsOfExample, requestsOfField, resourceWith } from '../../support/released-requests.js';
import { shippedFile } from '../../support/root.js';
import { specOf } from '../../support/vectors.js';

const released = JSON.parse(shippedFile('test/fixtures/released/requests.json'));

test('the examples of released definitions give the requests that they gave', () => {
  const requests = loadProducts({ root: join(PACKAGE_ROOT, 'test/fixtures/released/root') }).flatMap(
    (product) =>
      product.resources.flatMap((resource) =>
        resource.examples.map((example) => [
          `${product.id}.${resource.name}.${example.name}`,
          requestsOfExample(core, toSpec(product, resource), example),
        ]),
      ),
  );
  expect(Object.fromEntries(requests)).toEqual(released.examples);
});

test('so does each key about omitted and empty values, and each pair of them', () => {
  const requests = Object.keys(released.fields).map((label) => [
    label,
    requestsOfField(core, specOf(label, resourceWith(label, 'Widget')), label),
  ]);
  // The release sent a computed default that it could not read back on every run, and so never settled.
  const mended = 'String default_from ignore_read';
  const settled = released.fields[mended].replace("f%2Cg{'f':'p','g':'g'}", "g{'g':'g'}");
  expect(Object.fromEntries(requests)).toEqual({ ...released.fields, [mended]: settled });
});
