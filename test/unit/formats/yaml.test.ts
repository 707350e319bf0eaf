import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { editList } from '../../../generator/formats/yaml/edit.js';
import { comment, toYaml } from '../../../generator/formats/yaml/write.js';
import { parseYaml } from '../../../generator/compiler/load/yaml.js';

const AWKWARD = [
  ...' \n\t\r#:-,[]{}\'"|>&*!%@`?\\\u0085\u2028\ufeff\u00a0é😀',
  'yes',
  'null',
  '1.0',
  '<<',
  'word ',
];
const text = fc.oneof(
  fc.string({ unit: fc.constantFrom(...AWKWARD, 'a'), maxLength: 6 }),
  fc.string({ unit: fc.constantFrom('some words ', 'and: ', '#', ' ', '\n'), minLength: 10, maxLength: 40 }),
  fc.string({ unit: 'binary', maxLength: 4 }),
);
const { mapping } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.constantFrom(true, null, 0, -1.5, 1e21, 1e-7),
    fc.array(tie('value'), { maxLength: 3 }),
    tie('mapping'),
  ),
  mapping: fc.dictionary(text, tie('value'), { maxKeys: 3, noNullPrototype: true }),
}));

describe('toYaml', () => {
  it('writes what the loader reads back unchanged, whatever a comment holds', () => {
    fc.assert(
      fc.property(mapping, text, (value, note) => {
        const written = toYaml(comment(value, note, Object.keys(value)[0]));
        expect(parseYaml('a.yaml', written)).toEqual({ data: value, diagnostics: [] });
      }),
      { seed: 1, numRuns: 1500 },
    );
  });

  it('lays a definition out with comments, short lists on one line and sections apart', () => {
    const size = { name: 'size', type: 'Enum', enum_values: ['S', 'L'], validation: { min: 1 } };
    const resources = [
      comment({ name: 'Box', base_url: '{{parent}}/boxes', properties: [size] }, 'Guessed.', 'base_url'),
      comment({ name: 'Lid', description: 'One.\nTwo.', id_format: undefined }, 'New.'),
    ];
    expect(toYaml(comment({ name: 'Shop', resources }, 'Imported.')).split('\n')).toEqual([
      '# Imported.',
      'name: Shop',
      '',
      'resources:',
      '  - name: Box',
      '    # Guessed.',
      "    base_url: '{{parent}}/boxes'",
      '    properties:',
      '      - name: size',
      '        type: Enum',
      '        enum_values: [S, L]',
      '        validation: { min: 1 }',
      '',
      '  # New.',
      '  - name: Lid',
      '    description: |-',
      '      One.',
      '      Two.',
      '',
    ]);
  });
});

describe('editList', () => {
  const FILE = `name: Shop   # oddly spaced
types:   [ ]  # none yet

# What we sell.
resources:
    # About A.
    -   name: A
        note: |
          # no comment
          - no item

    -
        name: B
        parts:
          - { name: x }
        # Still about B.

    # About C.
    - { name: C }  # on its line

# Comes last.
scopes: [a]`;
  const edit = (text, more) => editList('a.yaml', text, { key: 'resources', remove: [], add: [], ...more });
  const add = [{ name: 'Z' }];

  it.each([
    ['adds at the end', { add }, '# on its line\n', '$&\n    - name: Z\n'],
    ['replaces an item with a block of text', { remove: ['A'], add }, /- {3}name: A[^]*no item/, '- name: Z'],
    ['replaces an item with its last comment', { remove: ['B'], add }, /-\n[^]*about B\./, '- name: Z'],
    ['removes the last item', { remove: ['C'] }, / +- \{ name: C.*\n/, ''],
    ['fills an empty list', { key: 'types', add }, '   [ ]  # none yet\n', '  # none yet\n  - name: Z\n'],
    ['starts a list', { key: 'lookups', above: 'scopes', add }, '# Comes', 'lookups:\n  - name: Z\n\n$&'],
  ])('%s, and leaves every other line', (_what, change, before, after) => {
    expect(edit(FILE, change)).toBe(`${FILE.replace(before, after)}\n`);
  });

  it('fills a key that has no value', () => {
    expect(edit('resources: # none\nb: 1\n', { add })).toBe('resources: # none\n  - name: Z\nb: 1\n');
    expect(edit('resources:\nb: 1\n', { add })).toBe('resources:\n  - name: Z\nb: 1\n');
  });

  it('refuses a list in brackets, with its place', () => {
    expect(() => edit('a: 1\nresources: [{ name: A }]', { add })).toThrow('a.yaml:2:1');
  });
});
