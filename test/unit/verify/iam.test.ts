import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { render } from '../../../generator/build/render.js';
import { verify } from '../../../generator/commands/verify/index.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';
import { simpleDriver } from './simple-driver.js';

const rootWith = (keys) =>
  scratchRoot({ 'products/shop/api.yaml': widgetProduct({ iam_policy: {}, ...keys }) });

/** A tool that grants as it should, apart from its flaws. */
function driverWith({ kindOf = (grant) => grant.kind, ...flaws }) {
  const grantIn = (environment) => (grants) => {
    const url = `${environment.GOOGLE_SHOP_CUSTOM_ENDPOINT}projects/my-project/widgets/${grants[0].identity.name}`;
    const change = (isGranted) => async () => {
      for (const grant of grants) {
        const { bindings = [] } = await (await fetch(`${url}:getIamPolicy`)).json();
        const kept = bindings.map(({ role, members }) => {
          const isTaken = { policy: true, binding: role === grant.role }[kindOf(grant)];
          return {
            role,
            members: members.filter(
              (one) => !isTaken && !(role === grant.role && grant.members.includes(one)),
            ),
          };
        });
        const policy = {
          bindings: [...kept, ...(isGranted ? [{ role: grant.role, members: grant.members }] : [])],
        };
        await fetch(`${url}:setIamPolicy`, { method: 'POST', body: JSON.stringify({ policy }) });
      }
    };
    return {
      apply: change(true),
      destroy: change(false),
      pending: async () => [],
      adopt: async () => [],
      ...flaws,
    };
  };
  return {
    async install() {
      const tool = await simpleDriver().install();
      return {
        ...tool,
        openStack: (folder, environment) => ({
          ...tool.openStack(folder, environment),
          grant: grantIn(environment),
        }),
      };
    },
  };
}

test.each([
  ['nothing', {}, {}, undefined],
  ['nothing, without a resource', { exclude_resource: true }, {}, undefined],
  [
    'a missing grant, without a resource',
    { exclude_resource: true },
    { apply: async () => {} },
    /^iam: After .* applied/,
  ],
  [
    "a member that takes others' roles",
    {},
    { kindOf: ({ kind }) => kind.replace('member', 'binding') },
    /^iam: After the member/,
  ],
  [
    'a policy that leaves other roles',
    {},
    { kindOf: ({ kind }) => kind.replace('policy', 'binding') },
    /^iam: After the policy/,
  ],
  ['an endless change', {}, { pending: async () => ['it'] }, /^iam: Another run/],
  ['a failed import', {}, { adopt: async () => ['it'] }, /^iam: What was read/],
  ['a leftover', {}, { destroy: async () => {} }, /^iam: After .* destroyed/],
])('in IAM types, verify finds %s', async (_title, keys, flaws, expected) => {
  const { checks, folder } = await verify({
    root: rootWith(keys),
    targets: ['ansible'],
    drivers: { ansible: driverWith(flaws) },
  });
  if (folder) rmSync(folder, { recursive: true });
  expect(checks.map(({ failure }) => failure && `${failure.step}: ${failure.message}`)).toEqual([
    expected && expect.stringMatching(expected),
  ]);
});

test('exclude_resource gives the IAM types and no others', async () => {
  const { targets } = await render({ root: rootWith({ exclude_resource: true }) });
  const namesIn = (target, pattern) =>
    [...targets.get(target).keys()].flatMap((path) => pattern.exec(path)?.[1] ?? []).sort();
  expect(namesIn('terraform', /^docs\/(.*widget.*)\.md/)).toEqual([
    'data-sources/shop_widget_iam_policy',
    ...['binding', 'member', 'policy'].map((kind) => `resources/shop_widget_iam_${kind}`),
  ]);
  expect(namesIn('pulumi', /^docs\/shop\/(.*idget.*)\.md/)).toEqual([
    'getWidgetIamPolicy',
    'widgetIamBinding',
    'widgetIamMember',
    'widgetIamPolicy',
  ]);
  expect(namesIn('ansible', /modules\/gcp_shop_(.*)\.py/)).toEqual([
    'widget_iam_binding',
    'widget_iam_member',
    'widget_iam_policy_info',
  ]);
  expect(namesIn('deploymentmanager', /(widget)/)).toEqual([]);
});

test('exclude_resource needs a policy', async () => {
  const { diagnostics } = await render({ root: rootWith({ exclude_resource: true, iam_policy: undefined }) });
  expect(diagnostics).toMatchObject([{ message: '"iam_policy" is missing' }]);
});
