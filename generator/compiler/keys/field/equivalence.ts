// When two values are the same.
import {
  flag,
  named,
  optionalChoice,
  optionalList,
  optionalMap,
  optionalText,
  record,
  text,
  texts,
} from '../builders.js';
import { judged } from '../effects.js';
import { optionalExpression } from '../expression.js';
import { key, part } from '../row.js';
import { MAPS, TEXT_HOLDERS } from './groups.js';

export const equivalence = {
  compare: key(
    named(
      'Comparison',
      optionalChoice(
        [
          'base64',
          'case',
          'duration',
          'ip_address',
          'ip_range',
          'json',
          'last_segment',
          'minimum_version',
          'name',
          'project',
          'quantity',
          'time',
          'trailing_slash',
        ],
        'Which spellings count as the same value. On a map or list of text it applies to each value.',
      ),
    ),
    {
      example: 'compare: case',
      spec: 'shape',
      types: [...TEXT_HOLDERS, 'Enum', 'Time'],
      ignoredBy: ['deploymentmanager'],
      diff: judged(['equivalence-removed'], { when: 'removed' }),
    },
  ),
  reads_back_as: key(
    optionalMap(
      'For a value that users send, the other values that the server may report for it. The key `*` is any value, for which a `*` then stands.',
      texts('Values that count as the same.'),
    ),
    {
      example: "reads_back_as: { latest: ['v*'] }",
      spec: 'shape',
      ignoredBy: ['deploymentmanager'],
      diff: judged(['equivalence-removed'], { when: 'removed' }),
    },
  ),
  same_when: key(
    optionalExpression(
      'When the wanted value `self` and the present one, `oldSelf`, count as the same, although they differ.',
    ),
    {
      example: 'same_when: self.trim() == oldSelf.trim()',
      spec: true,
      ignoredBy: ['deploymentmanager'],
      diff: judged(['expression-changed']),
    },
  ),
  replace_when: key(
    optionalExpression(
      'When a change from `oldSelf` to `self` replaces the resource. Ansible refuses such a change.',
    ),
    {
      example: 'type: Integer, replace_when: self < oldSelf',
      spec: true,
      ignoredBy: ['deploymentmanager'],
      excludes: [
        { keys: ['immutable', 'client_side', 'output'], because: 'no change is left for it to judge' },
      ],
      diff: judged(['expression-changed']),
    },
  ),
  list_key: key(
    optionalText('The property by which list items are matched, whatever their order. It must be unique.'),
    {
      example: 'type: Array, item_type: Part, list_key: owner',
      spec: 'shape',
      types: ['Array'],
      diff: judged(['equivalence-removed'], { when: 'removed', on: ['listKey', 'unordered'] }),
    },
  ),
  is_set: key(flag('Order does not matter. Terraform makes the list a set.'), {
    example: 'type: Array, item_type: String, is_set: true',
    types: ['Array'],
    diff: judged(['field-type-changed']),
  }),
  shared: key(
    flag(
      'Other writers may add keys to this map; theirs are kept and ignored. Labels and annotations always are.',
    ),
    {
      example: 'type: KeyValuePairs, shared: true',
      spec: 'shape',
      types: MAPS,
      diff: judged(['equivalence-removed'], { when: 'removed' }),
    },
  ),
  server_added: key(
    optionalList(
      'Map entries or list items that the server adds. Unless configured, they are not shown, compared or sent back.',
      named(
        'ServerAdded',
        record('A pattern. `*` is a wildcard, and case is ignored.', {
          key: part(optionalText('The key of a map entry.'), { zeroCounts: true }),
          value: part(optionalText('The value of that entry. Defaults to any.'), { zeroCounts: true }),
          item: optionalMap('Properties that a list item must have.', text('The pattern for one property.')),
        }),
      ),
    ),
    {
      example: 'type: KeyValuePairs, server_added: [{ key: User-Agent }]',
      spec: 'shape',
      types: ['Array', ...MAPS],
      ignoredBy: ['deploymentmanager'],
      diff: judged(['equivalence-removed'], { when: 'removed' }),
    },
  ),
};
