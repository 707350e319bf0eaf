import { expect, it } from 'vitest';
import { withDefaultLabels } from '../../../templates/pulumi/runtime/lifecycle/labels.js';

it('keeps the attribution label off a resource that excludes it, and still adds default labels', () => {
  const settings = { text: () => undefined, flag: () => undefined, defaultLabels: { env: 'prod' } };
  const labelsOf = (keys) =>
    withDefaultLabels({ mirrors: [{ field: 'labels', managed: 'pulumiLabels' }], ...keys }, {}, settings)
      .labels;
  expect(labelsOf({})).toEqual({ 'goog-pulumi-provisioned': 'true', env: 'prod' });
  expect(labelsOf({ excludeAttributionLabel: true })).toEqual({ env: 'prod' });
});
