// Resources, lookups and fields that come and go.
import { isZero } from '../../../core/index.js';
import { fixAt } from './fixes.js';
import {
  EVERYONE,
  NOBODY,
  targetsWith,
  type Arrival,
  type Departure,
  type Farewell,
  type Pair,
  type Rule,
} from './rule.js';

export const PACKAGE_RULES: Rule<Pair<string>>[] = [
  {
    id: 'package-renamed',
    explanation: 'A package has another name, so what users depend on gets no more releases.',
    cost: 'state',
    breaks: EVERYONE,
    check: ({ before, after }) => before !== after && `was renamed from ${before} to ${after}`,
  },
];

export const NEW_RESOURCE_RULES: Rule<unknown>[] = [
  {
    id: 'resource-added',
    explanation: 'A new resource or lookup.',
    breaks: NOBODY,
    kind: 'feature',
    check: () => 'was added',
  },
];

const tombstoneOf = ({ name, owner }: Farewell) => owner?.removed?.find((gone) => gone.name === name);

export const GONE_RESOURCE_RULES: Rule<Farewell>[] = [
  {
    id: 'resource-removed',
    explanation: 'A resource or lookup is gone, or is excluded. With `removed`, state can still forget it.',
    breaks: EVERYONE,
    cost: (gone) => (gone.isResource && !tombstoneOf(gone) ? 'state' : 'edit'),
    fix(gone) {
      const { cause, name, isResource, owner } = gone;
      if (!owner || !isResource || cause !== 'removed' || tombstoneOf(gone)) return undefined;
      return fixAt(owner.location, owner.name, 'removed', [{ name, message: '' }]);
    },
    advice: (gone) => tombstoneOf(gone)?.message,
    check: ({ cause }) => cause !== 'beta' && (cause === 'hidden' ? 'is now excluded' : 'was removed'),
  },
  {
    id: 'resource-moved-to-beta',
    explanation: 'A resource leaves the packages that are generated for the GA API.',
    breaks: EVERYONE,
    cost: ({ isResource }) => (isResource ? 'state' : 'edit'),
    check: ({ cause }) => cause === 'beta' && 'is now only in the beta API',
  },
];

const hasDefault = ({ item }: Arrival) => !isZero(item.defaultValue) || item.defaultFrom !== undefined;
const isDemanded = ({ item, surface }: Arrival) => !item.output && surface.isRequired(item);

export const NEW_FIELD_RULES: Rule<Arrival>[] = [
  {
    id: 'required-field-added',
    explanation: 'An existing resource or object has a new field that every configuration must set.',
    breaks: EVERYONE,
    check: (arrival) => isDemanded(arrival) && 'was added, and is required',
  },
  {
    id: 'default-forces-replacement',
    explanation:
      'A new optional field has a default and cannot be updated, so resources that lack it are replaced.',
    cost: 'replace',
    breaks: targetsWith('state'),
    kind: 'feature',
    check: (arrival) =>
      arrival.replaces &&
      hasDefault(arrival) &&
      !isDemanded(arrival) &&
      'was added with a default, and changing it replaces the resource',
  },
  {
    id: 'default-added',
    explanation:
      "A new optional field has a default, which every configuration now gets. It may not be the server's.",
    breaks: EVERYONE,
    isUncertain: true,
    kind: 'feature',
    check: (arrival) =>
      !arrival.replaces && hasDefault(arrival) && !isDemanded(arrival) && 'was added with a default',
  },
  {
    id: 'field-added',
    explanation: 'A new optional or output field.',
    breaks: NOBODY,
    kind: 'feature',
    check: (arrival) => !isDemanded(arrival) && !hasDefault(arrival) && 'was added',
  },
];

export const GONE_FIELD_RULES: Rule<Departure>[] = [
  {
    id: 'field-removed',
    explanation: 'Configurations that set or read the field fail.',
    breaks: EVERYONE,
    check: (cause) => cause === 'removed' && 'was removed',
  },
  {
    id: 'field-hidden',
    explanation: "One target's override hides the field.",
    breaks: EVERYONE,
    check: (cause) => cause === 'hidden' && 'is now hidden by an override',
  },
  {
    id: 'field-moved-to-beta',
    explanation: 'A field leaves the packages that are generated for the GA API.',
    breaks: EVERYONE,
    check: (cause) => cause === 'beta' && 'is now only in the beta API',
  },
];

export const DEPRECATION_RULES: Rule<Pair<{ deprecation?: string }>>[] = [
  {
    id: 'deprecated',
    explanation: 'A field or resource is marked as deprecated.',
    breaks: NOBODY,
    kind: 'deprecation',
    check: ({ before, after }) =>
      !before.deprecation && after.deprecation && `is deprecated: ${after.deprecation}`,
  },
];
