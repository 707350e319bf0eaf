import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { verify } from '../../../generator/commands/verify/index.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';
import { simpleDriver } from './simple-driver.js';

const rootWith = (size = '{{top.size}}') =>
  scratchRoot({
    'products/shop/api.yaml': widgetProduct({
      properties: [
        { name: 'note', type: 'String' },
        { name: 'size', type: 'Integer' },
      ],
      examples: [
        {
          name: 'child',
          uses: [
            { name: 'top', resource: 'Widget', values: { name: 'a', size: 3 } },
            { name: 'middle', resource: 'Widget', values: { name: '{{top.name}}-b', size } },
          ],
          values: { name: 'c', note: '{{middle.id}}' },
          update: { note: 'size {{middle.size}}' },
        },
      ],
    }),
  });

async function run(flaws = {}) {
  const calls = [];
  const logged = (stack, method) => (subjects) => {
    calls.push([method, ...subjects.map(({ values }) => Object.values(values).join(' '))].join(' '));
    return (flaws[method] ?? stack[method])(subjects, stack);
  };
  const driver = simpleDriver({
    stack: (stack) => ({ apply: logged(stack, 'apply'), destroy: logged(stack, 'destroy') }),
  });
  const { checks, folder } = await verify({
    root: rootWith(),
    targets: ['ansible'],
    drivers: { ansible: driver },
  });
  if (folder) rmSync(folder, { recursive: true });
  return { checks, calls };
}

test('parents are created first and removed last, around the whole life cycle', async () => {
  const { checks, calls } = await run();
  expect(checks.map(({ name, failure, skipped }) => [name, failure, skipped])).toEqual([
    ['child', undefined, []],
  ]);
  expect(calls).toEqual([
    'apply a 3',
    'apply a-b 3',
    'apply c projects/my-project/widgets/a-b',
    'apply c size 3',
    'apply c size 3',
    'destroy c size 3',
    'destroy a-b 3',
    'destroy a 3',
  ]);
});

test('parents are removed after a failure too', async () => {
  const apply = (subjects, stack) =>
    subjects[0].values.note ? Promise.reject(new Error('no')) : stack.apply(subjects);
  const { checks, calls } = await run({ apply });
  expect(checks[0].failure).toMatchObject({ step: 'create', message: 'no' });
  expect(calls.slice(-2)).toEqual(['destroy a-b 3', 'destroy a 3']);
});

test('a parent that is left behind fails the example', async () => {
  const destroy = async (subjects, stack) => subjects[0].values.note && stack.destroy(subjects);
  const { checks } = await run({ destroy });
  expect(checks[0].failure).toMatchObject({
    step: 'delete',
    message: expect.stringContaining('widgets/a-b'),
  });
});

test.each(['{{top.name}}', '1{{top.size}}'])('an integer does not take %s', async (size) => {
  await expect(verify({ root: rootWith(size), targets: ['ansible'] })).rejects.toThrow(/size must be/);
});
