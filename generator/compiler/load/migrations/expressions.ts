// Keys that named fields and tests as data, and are now expressions.
import { entry, escapeRegex, isObject, isZero, type Value } from '../../../core/index.js';
import { anyValue, flag, optionalList, optionalText, record, text } from '../../keys/builders.js';
import { Type, type Static } from '@sinclair/typebox';
import type { Field, ModelShape } from '../../model/types.js';
import { followPath } from '../../model/walk.js';
import { migration, type Migration } from './migration.js';

const WORD = /^(?!(?:in|true|false|null)$)[A-Za-z_]\w*$/;
const member = (name: string) => (WORD.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`);

/** A path that cannot be followed is kept as it is written, for the type checker to report. */
function select(fields: Field[], path: string): { place: string; field?: Field } {
  const { trail, missing } = followPath({ fields }, path);
  const names = missing === undefined ? trail.map(({ name }) => name) : path.split('.');
  return {
    place: `self${names.map(member).join('')}`,
    field: missing === undefined ? trail.at(-1) : undefined,
  };
}

function literal(shape: ModelShape | undefined, value: Value): string {
  if (Array.isArray(value)) return `[${value.map((item) => literal(shape?.item, item)).join(', ')}]`;
  return shape?.kind === 'double' && Number.isSafeInteger(value)
    ? `${Number(value)}.0`
    : JSON.stringify(value);
}

const allOf = (tests: string[]) => tests.join(' && ');
const not = (test: string) =>
  /^!\w+\([^()]*\)$/.test(test) ? test.slice(1) : /^\w+\([^()]*\)$/.test(test) ? `!${test}` : `!(${test})`;

/** An unset field equalled nothing but its default, whereas an expression reads it as zero. */
function equality(place: string, field: Field | undefined, value: Value): string {
  if (field?.fields && isObject(value)) {
    const children = field.fields.map((child) => {
      const [inner, wanted] = [place + member(child.name), entry(value, child.name)];
      return wanted === undefined ? `!has(${inner})` : equality(inner, child, wanted);
    });
    return allOf([`has(${place})`, ...children]);
  }
  const guard = isZero(value) && field?.defaultValue === undefined ? [`has(${place})`] : [];
  return allOf([...guard, `${place} == ${literal(field, value)}`]);
}

const condition = record('Tests of one field, all of which must hold.', {
  field: text('Dotted path from the resource.'),
  set: flag('Whether the field is configured.'),
  equals: anyValue('The value that it has.'),
  one_of: optionalList('The values that it may have.', Type.Unknown()),
  matches: optionalText('A regular expression that it matches.'),
  has_key: optionalText('A key that the map has. `*` is a wildcard, and case is ignored.'),
  version_at_most: optionalText('It is a version no newer than this.'),
  changed: flag('Whether this run changes it.'),
  not: flag('Reverses the result.'),
});

function testOf(fields: Field[], old: Static<typeof condition>): string {
  const { place, field } = select(fields, old.field);
  const asText = field && !['string', 'json'].includes(field.kind) ? `string(${place})` : place;
  const guard = field?.defaultValue === undefined ? `has(${place}) && ` : '';
  const choices = (old.equals === undefined ? old.one_of : [old.equals]) as Value[] | undefined;
  const alternatives = choices?.map((value) => equality(place, field, value));
  const glob = old.has_key?.split('*').map(escapeRegex).join('.*');
  const tests = [
    old.set !== undefined && `${old.set ? '' : '!'}has(${place})`,
    old.changed !== undefined && `${old.changed ? '' : '!'}changed(${place})`,
    alternatives &&
      (alternatives.length === 1 ? alternatives[0] : `(${alternatives.join(' || ') || 'false'})`),
    old.matches !== undefined && `${guard}${asText}.matches(${JSON.stringify(old.matches)})`,
    glob !== undefined && `${place}.exists(key, key.matches(${JSON.stringify(`(?is)^${glob}$`)}))`,
    old.version_at_most !== undefined && `${asText}.versionAtMost(${JSON.stringify(old.version_at_most)})`,
  ].filter((test) => typeof test === 'string');
  return old.not ? not(allOf(tests)) : allOf(tests);
}

const conditions = migration(
  {
    when: Type.Array(condition, { description: 'When the rule applies.', minItems: 1 }),
    require: optionalList('What must then hold.', condition),
  },
  {
    of: 'RuleDefinition',
    // Beside `assert`, the old keys are reported as unknown.
    isOld: (owner) => !('assert' in owner),
    rewrite({ when, require = [] }, rewriting) {
      const [applies = '', demand] = [when, require].map((list) =>
        allOf(list.map((old) => testOf(rewriting.fields(), old))),
      );
      rewriting.put('assert', demand ? `${not(applies)} || ${demand}` : not(applies), 'when');
    },
  },
);

const BARE_PATH = /^(?!(?:self|true|false|null)\b)[A-Za-z_][\w.]*$/;

const copiedField = (key: 'default_from' | 'server_default_from') =>
  migration(
    { [key]: text('The field whose value is copied.') },
    {
      of: 'FieldDefinition',
      isOld: (owner) => typeof owner[key] === 'string' && BARE_PATH.test(owner[key]),
      rewrite(old, rewriting) {
        const { place, field } = select(rewriting.fields(), old[key] ?? '');
        const { type } = rewriting.owner;
        if (type === 'String' && field?.kind === 'integer') rewriting.put(key, `string(${place})`, key);
        else
          rewriting.put(key, type === 'Integer' && field?.kind === 'string' ? `int(${place})` : place, key);
      },
    },
  );

export const TO_EXPRESSIONS: Migration[] = [
  conditions,
  copiedField('default_from'),
  copiedField('server_default_from'),
];
