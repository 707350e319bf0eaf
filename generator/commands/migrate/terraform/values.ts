// Converts one value: a literal by running the mapping's converter, and anything else by writing it in HCL.
import { asList, isObject, textOf, type Value } from '../../../core/index.js';
import { keyText, literalText } from '../../../formats/hcl/draft.js';
import { constantOf } from '../../../formats/hcl/syntax.js';
import {
  convertForward,
  MappingError,
  parseAliases,
  type ConversionName,
  type Rule,
} from '../../../formats/mapping/index.js';
import { Untranslatable } from '../findings.js';
import { assuming, identifiesResource, possible, type Possible, type Setting } from './possible.js';
import { argumentsOf, operandText, termText, unwrapped, within, type Term } from './scope.js';

export interface Converted {
  text: string;
  /** Present if it is known. */
  value?: Value;
  /** Present if the text is an expression of the source, unchanged. */
  term?: Term;
}

export interface ValueContext extends Setting {
  /** The value of the entry that declares aliases, if the resource may have one. */
  aliases?: Term;
  /** What a null or empty value becomes. Defaults to null. */
  unset?: Value;
  /** Whether the result is used only where the value is neither null nor empty. */
  isSet?: boolean;
}

export const known = (value: Value): Converted => ({ text: literalText(value), value });

const asWritten = (term: Term): Converted => ({
  text: termText(term),
  value: term.expression.kind === 'call' ? undefined : constantOf(term.expression),
  term,
});

/** The items of a list, if the source spells them out. */
export function itemsOf({ value, term }: Converted): Converted[] | undefined {
  if (term?.expression.kind === 'tuple')
    return term.expression.items.map((item) => asWritten(within(term, item)));
  return Array.isArray(value) ? asList(value).map(known) : undefined;
}

export function entriesOf({ value, term }: Converted): Map<string, Converted> | undefined {
  if (term?.expression.kind === 'object' && term.expression.entries.every(({ name }) => name !== undefined))
    return new Map(
      term.expression.entries.map((entry) => [entry.name ?? '', asWritten(within(term, entry.value))]),
    );
  return isObject(value)
    ? new Map(Object.entries(value).map(([key, item]) => [key, known(item)]))
    : undefined;
}

/** A value that is not known yet, as the formulas below need it. */
interface Operand {
  term: Term;
  text: string;
  may: Possible;
  /** What is inside `try(..., null)`, for a formula that has a `try` of its own. Otherwise the text. */
  bare: string;
  /** The result for a value that is null or empty. */
  unset: string;
}

const mayBeUnset = ({ may }: Operand) => may.null || may.emptyText;

/** The value itself, or `fallback` if it is null or empty. */
function or(operand: Operand, fallback: string): string {
  const { term, text, bare, may } = operand;
  if (!may.emptyText && (!may.null || fallback === 'null'))
    return may.null || bare === text ? termText(term) : bare;
  if (bare !== text) return `try(coalesce(${bare}), ${fallback})`;
  return fallback === 'null' ? `${text} == "" ? null : ${text}` : `coalesce(${termText(term)}, ${fallback})`;
}

// Terraform itself turns text into a number.
const asIs = (operand: Operand) => or(operand, operand.unset);

const tried = (operand: Operand, text: string) =>
  mayBeUnset(operand) ? `try(${text}, ${operand.unset})` : text;

/** Zero asks for the default too. */
function duration(operand: Operand, factor: string): string {
  const text = `"\${${factor || operand.bare !== operand.text ? operand.bare + factor : termText(operand.term)}}s"`;
  if (!mayBeUnset(operand) && !operand.may.zero) return text;
  return `${or(operand, '0')} > 0 ? ${text} : ${operand.unset}`;
}

const FORMULAS: Record<Exclude<ConversionName, 'alias'>, (operand: Operand) => string> = {
  boolean: (operand) => {
    const { bare, may } = operand;
    return may.text ? tried(operand, `lower(${may.emptyText ? `coalesce(${bare})` : bare})`) : asIs(operand);
  },
  comma_list: (operand) =>
    identifiesResource(operand.term)
      ? `[${operand.text}]`
      : tried(operand, `regexall("[^, ]+", ${operand.bare})`),
  double: asIs,
  hours: (operand) => duration(operand, ' * 3600'),
  int64: asIs,
  integer: asIs,
  json: (operand) => `jsondecode(${or(operand, literalText(operand.unset))})`,
  last_segment: asIs,
  quoted: (operand) => tried(operand, `"\\"\${${operand.bare}}\\""`),
  seconds: (operand) => duration(operand, ''),
};

const TABLE_WIDTH = 50;

function fromTable(values: Record<string, unknown>, operand: Operand): string {
  const [yes, no] = [values.true, values.false].map((value) =>
    value === undefined ? '' : literalText(value as Value),
  );
  if (yes && no) {
    const isTrue = mayBeUnset(operand) ? or(operand, String(operand.unset === yes)) : operand.text;
    return `${isTrue} ? ${yes} : ${no}`;
  }
  const lines = Object.entries(values).map(
    ([key, value]) => `${keyText(key)} = ${literalText(value as Value)}`,
  );
  const table =
    lines.join().length > TABLE_WIDTH ? `{\n${lines.join('\n')}\n}` : literalText(values as Value);
  const entry = `${table}[${operand.bare}]`;
  // A value that the table lacks is handed on, for the provider to refuse.
  const itself = operand.bare === operand.text ? operand.text : `${operand.bare}, null`;
  const rest = operand.unset === 'null' ? itself : or(operand, operand.unset);
  return mayBeUnset(operand) ? `try(${entry}, ${rest})` : entry;
}

export function withoutTry(term: Term): Term {
  const [inner, fallback, ...more] = argumentsOf(term, 'try');
  return inner && fallback && constantOf(fallback.expression) === null && more.length === 0 ? inner : term;
}

function operandOf(term: Term, context: ValueContext): Operand {
  const may = possible(term, context);
  return {
    term,
    text: operandText(term),
    bare: operandText(withoutTry(term)),
    may: context.isSet ? { ...may, null: false, emptyText: false } : may,
    unset: literalText(context.unset ?? null),
  };
}

function resolveAlias(term: Term, { aliases }: ValueContext): Converted {
  const [declared, name] = [aliases ? constantOf(aliases.expression) : null, constantOf(term.expression)];
  if (!aliases || declared === null) return asWritten(term);
  if (declared !== undefined) {
    const table = parseAliases(textOf(declared));
    if (name !== undefined)
      return table.has(textOf(name)) ? known(table.get(textOf(name)) ?? '') : asWritten(term);
    return {
      text: `lookup(${literalText(Object.fromEntries(table))}, ${termText(term)}, ${termText(term)})`,
    };
  }
  const alias = typeof name === 'string' && /^[\w-]+$/.test(name) ? name : `\${${termText(term)}}`;
  const found = `regex("(?:^|,) *${alias}:([^, ]+)", ${termText(withoutTry(aliases))})[0]`;
  return { text: `try(${found}, ${termText(term)})` };
}

function convertLiteral(rule: Rule, value: Value, context: ValueContext): Converted {
  if (value === null || value === '') return known(context.unset ?? null);
  try {
    return known(convertForward(rule, value));
  } catch (cause) {
    throw cause instanceof MappingError ? new Untranslatable(cause.message, 'Correct the value.') : cause;
  }
}

/** The operand of an expression that is the converter's inverse, and so needs no more than unwrapping. */
function beforeInverse(convert: ConversionName | undefined, term: Term): Term | undefined {
  if (convert === 'json') return argumentsOf(term, 'jsonencode')[0];
  const [separator, list, ...more] = argumentsOf(term, 'join');
  const isJoined = separator && constantOf(separator.expression) === ',' && more.length === 0;
  return convert === 'comma_list' && isJoined ? list : undefined;
}

export function convert(rule: Rule, written: Term, context: ValueContext): Converted {
  if (rule.convert === 'alias') return resolveAlias(written, context);
  if (!rule.convert && !rule.values && context.unset === undefined) return asWritten(written);
  const term = unwrapped(written);
  const { expression } = term;
  const inverted = beforeInverse(rule.convert, term);
  if (inverted) return asWritten(inverted);
  const constant = constantOf(expression);
  if (constant !== undefined) return convertLiteral(rule, constant, context);
  const [stringified] = rule.convert ? argumentsOf(term, 'tostring') : [];
  if (stringified) return convert(rule, stringified, context);
  if (expression.kind === 'heredoc') {
    if (rule.convert === 'json') return { text: `jsondecode${operandText(term)}` };
    throw new Untranslatable(`${rule.key ?? rule.from} has to be converted`, 'Write it without a heredoc.');
  }
  if (expression.kind === 'conditional') {
    const condition = within(term, expression.condition);
    const [yes, no] = [expression.whenTrue, expression.whenFalse].map(
      (branch, index) => convert(rule, within(term, branch), assuming(context, condition, index === 0)).text,
    );
    return { text: conditionalText(condition, yes ?? '', no ?? '') };
  }
  const operand = operandOf(term, context);
  return {
    text: rule.values
      ? fromTable(rule.values, operand)
      : (rule.convert ? FORMULAS[rule.convert] : asIs)(operand),
  };
}

export function conditionalText(condition: Term, yes: string, no: string): string {
  if (yes === no) return yes;
  const test = termText(condition);
  if ((test === `${yes} != null` && no === 'null') || (test === `${no} == null` && yes === 'null'))
    return no === 'null' ? yes : no;
  return `${condition.expression.kind === 'conditional' ? `(${test})` : test} ? ${yes.includes(' ? ') ? `(${yes})` : yes} : ${no}`;
}
