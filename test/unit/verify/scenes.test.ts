import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { verify } from '../../../generator/commands/verify/index.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';
import { simpleDriver } from './simple-driver.js';

const rootWith = (grants) =>
  scratchRoot({
    'products/shop/api.yaml': widgetProduct({
      iam_policy: {},
      properties: [{ name: 'note', type: 'String' }],
      examples: [
        {
          name: 'second',
          uses: [{ name: 'first', resource: 'Widget', values: { name: 'a' }, grants }],
          values: { name: 'b', note: 'after {{first.id}}' },
          update: { note: 'still after {{first.name}}' },
        },
      ],
    }),
  });

/** A tool that grants nothing, and writes `note` for the reference. */
const driverWith = ({ note = 'after projects/my-project/widgets/a', ...flaws }) =>
  simpleDriver({
    stack: (stack) => ({
      stage({ steps }) {
        const subjects = steps
          .filter(({ grant }) => !grant)
          .map((step) => ({
            ...step,
            key: step.label,
            values: { ...step.values, ...(step.values.note && { note }) },
          }));
        return {
          apply: () => stack.apply(subjects),
          pending: async () => [],
          destroy: () => stack.destroy(subjects),
          ...flaws,
        };
      },
    }),
  });

test.each([
  ['nothing', {}, undefined],
  ['a wrong reference', { note: 'after a' }, /^create: In second:\nnote/],
  ['a missing resource', { apply: async () => {} }, /^create: The server does not hold .*widgets\/a/],
  ['a missing grant', { grants: [{ role: 'roles/viewer', member: 'allUsers' }] }, /^create: allUsers lacks/],
  ['an endless change', { pending: async () => ['second'] }, /^second run: .*second/],
  ['a leftover', { destroy: async () => {} }, /^delete: The server still holds/],
])('in an example that uses others, verify finds %s', async (_title, { grants, ...flaws }, expected) => {
  const options = { root: rootWith(grants), targets: ['ansible'], drivers: { ansible: driverWith(flaws) } };
  const { checks, folder } = await verify(options);
  if (folder) rmSync(folder, { recursive: true });
  const { failure } = checks.find(({ name }) => name === 'second');
  expect(failure && `${failure.step}: ${failure.message}`).toEqual(
    expected && expect.stringMatching(expected),
  );
});
