import fc from 'fast-check';
import { expect, it } from 'vitest';
import { InputError } from '../../../generator/compiler/diagnostics/diagnostic.js';
import { textAt } from '../../../generator/formats/hcl/syntax.js';
import { FIXTURES, migrateText, parse, readFolder } from './support.js';

const RUNS = Number(process.env.MODSMITH_MUTATION_RUNS ?? 150);
const SEED = Number(process.env.MODSMITH_MUTATION_SEED ?? 1);

const fixtures = Object.entries(readFolder(FIXTURES)).filter(([path]) => path.includes('/before/'));
const folderOf = (path) => path.slice(0, path.lastIndexOf('/'));
const modules = [...new Set(fixtures.map(([path]) => folderOf(path)))]
  .map((folder) => fixtures.flatMap(([path, text]) => (folderOf(path) === folder ? text : [])).join('\n'))
  .filter((text) => text.includes('resource'));

const PIECES = [
  '{',
  '}',
  '"',
  '${',
  '%{',
  '<<E\n',
  '[*]',
  '.*',
  '[0]',
  '.0',
  ' # c\n',
  ' /* c\n */ ',
  '\n',
  '\0',
  '😀',
  '\\',
];
const VALUES = [
  'null',
  '""',
  '{}',
  '[]',
  '-1',
  'var.x',
  'a ? b : c',
  'f(\n1, # c\n)',
  '<<E\nx\nE',
  '(\n"x"\n)',
  'jsonencode({ a = [b] })',
];

const atLine = (change) => (text, place, choice) => {
  const lines = text.split('\n');
  lines.splice(place % lines.length, 1, ...change(lines[place % lines.length], choice, lines));
  return lines.join('\n');
};
const MUTATIONS = [
  (text, place) => text.slice(0, place % text.length),
  (text, place, choice) =>
    text.slice(0, place % text.length) + text.slice((place % text.length) + 1 + (choice % 8)),
  (text, place, choice) =>
    text.slice(0, place % text.length) + PIECES[choice % PIECES.length] + text.slice(place % text.length),
  atLine(() => []),
  atLine((line, choice, lines) => [line, lines[choice % lines.length]]),
  atLine((line, choice) => [`${line} # note ${choice}`]),
  atLine((line, choice) => [`/* note ${choice} */ ${line}`]),
  atLine((line, choice) => [line.replace(/= [^{[]*$/, () => `= ${VALUES[choice % VALUES.length]}`)]),
];

const commentsOf = (text) => {
  const file = parse('main.tf', text);
  return file.tokens.filter(({ kind }) => kind === 'comment').map((token) => textAt(file, token).trimEnd());
};

function parses(text) {
  try {
    return parse('main.tf', text) !== undefined;
  } catch (failure) {
    if (failure instanceof InputError) return false;
    throw failure;
  }
}

it('refuses a damaged file, or gives HCL that keeps every comment and needs no second run', () => {
  const number = fc.noBias(fc.nat(100_000));
  const mutations = fc.array(fc.tuple(fc.constantFrom(...MUTATIONS), number, number), {
    minLength: 1,
    maxLength: 3,
  });
  const outcomes = { unparsed: 0, migrated: 0 };
  fc.assert(
    fc.property(fc.constantFrom(...modules), mutations, (module, steps) => {
      const before = steps.reduce((text, [mutate, place, choice]) => mutate(text, place, choice), module);
      if (!parses(before)) return void outcomes.unparsed++;
      const { text, moved } = migrateText(before);
      if (moved.length === 0) return void expect(text).toBe(before);
      outcomes.migrated++;
      for (const comment of commentsOf(before)) expect(text).toContain(comment);
      expect(migrateText(text).text).toBe(text);
    }),
    { numRuns: RUNS, seed: SEED },
  );
  expect(Math.min(outcomes.unparsed, outcomes.migrated)).toBeGreaterThan(RUNS / 10);
});
