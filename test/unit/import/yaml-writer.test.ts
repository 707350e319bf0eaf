import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { comment, toYaml } from '../../../generator/commands/import/yaml-writer.js';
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
