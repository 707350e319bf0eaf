// Converts one value: a literal by running the mapping's converter, and anything else by writing it in HCL.
import {
  convertForward,
  MappingError,
  type Aliases,
  type ConversionName,
  type Rule,
} from '../../formats/mapping/index.js';
import { asList, isObject, textOf, type Value } from '../../core/index.js';
import { Untranslatable } from './findings.js';
import { literalText } from '../../formats/hcl/draft.js';
import { constantOf, textAt, type Expression, type SourceFile } from '../../formats/hcl/syntax.js';

export interface Converted {
  text: string;
  /** Present if it is known. */
  value?: Value;
  /** Present if the text is an expression of the source, unchanged. */
  expression?: Expression;
}

export interface ValueContext {
  file: SourceFile;
  /** Absent if they are declared, but not as a literal. */
  aliases?: Aliases;
  optionalVariables: OptionalVariables;
}

/** The module's variables that default to null or to empty text, with that default. */
export type OptionalVariables = ReadonlyMap<string, '' | null>;

export const known = (value: Value): Converted => ({ text: literalText(value), value });

const asWritten = (expression: Expression, { file }: ValueContext): Converted => ({
  text: textAt(file, expression),
  value: expression.kind === 'call' ? undefined : constantOf(expression),
  expression,
});

/** The items of a list, if the source spells them out. */
export function itemsOf({ value, expression }: Converted, context: ValueContext): Converted[] | undefined {
  if (expression?.kind === 'tuple') return expression.items.map((item) => asWritten(item, context));
  return Array.isArray(value) ? asList(value).map(known) : undefined;
}

export function entriesOf(
  { value, expression }: Converted,
  context: ValueContext,
): Map<string, Converted> | undefined {
  if (expression?.kind === 'object' && expression.entries.every(({ name }) => name !== undefined))
    return new Map(expression.entries.map((entry) => [entry.name ?? '', asWritten(entry.value, context)]));
  return isObject(value)
    ? new Map(Object.entries(value).map(([key, item]) => [key, known(item)]))
    : undefined;
}

const OPTIONAL_RESULTS = ['lookup', 'one', 'try'];

/** The default of the optional variable that the expression is, if it is one. */
function unsetValueOf(expression: Expression, { optionalVariables }: ValueContext): '' | null | undefined {
  if (expression.kind !== 'traversal') return undefined;
  const { root, steps } = expression.traversal;
  const [step] = steps;
  return root === 'var' && steps.length === 1 && step?.kind === 'attribute'
    ? optionalVariables.get(step.name)
    : undefined;
}

/** Whether a value may be null or empty, which is how a module leaves a setting out. */
export function isOptional(expression: Expression, context: ValueContext): boolean {
  switch (expression.kind) {
    case 'literal':
      return expression.value === null || expression.value === '';
    case 'conditional':
      return [expression.whenTrue, expression.whenFalse].some((branch) => isOptional(branch, context));
    case 'traversal': {
      const { root, steps } = expression.traversal;
      if (root === 'var' && steps.length === 1) return unsetValueOf(expression, context) !== undefined;
      // Resource types have an underscore after their provider's name.
      return root !== 'data' && !root.includes('_');
    }
    case 'call':
      return OPTIONAL_RESULTS.includes(expression.name);
    default:
      return expression.kind === 'other';
  }
}

const argumentsOf = (expression: Expression, name: string) =>
  expression.kind === 'call' && expression.name === name ? expression.args : [];

/** An expression that is already the converter's inverse only needs unwrapping. */
function unwrapped(convert: ConversionName | undefined, expression: Expression): Expression | undefined {
  if (convert === 'json') return argumentsOf(expression, 'jsonencode')[0];
  const [separator, list, ...more] = argumentsOf(expression, 'join');
  if (convert === 'comma_list')
    return separator && constantOf(separator) === ',' && more.length === 0 ? list : undefined;
  return convert && AS_IS.includes(convert) ? argumentsOf(expression, 'tostring')[0] : undefined;
}

// Terraform itself turns text into a number or a Boolean.
const AS_IS: ConversionName[] = ['alias', 'boolean', 'double', 'int64', 'integer', 'last_segment'];

const IN_HCL: Partial<Record<ConversionName, (operand: string) => string>> = {
  comma_list: (operand) => `split(",", ${operand})`,
  hours: (operand) => `"\${${operand} * 3600}s"`,
  json: (operand) => `jsondecode(${operand})`,
  quoted: (operand) => `"\\"\${${operand}}\\""`,
  seconds: (operand) => `"\${${operand}}s"`,
};

function inHcl({ convert, values }: Rule, operand: string): string {
  if (!values) return (convert && IN_HCL[convert]?.(operand)) ?? operand;
  if (Object.keys(values).sort().join() === 'false,true')
    return `${operand} ? ${literalText(values.true as Value)} : ${literalText(values.false as Value)}`;
  return `${literalText(values as Value)}[${operand}]`;
}

function convertLiteral(rule: Rule, value: Value, { aliases }: ValueContext): Converted {
  if (value === null || value === '') return known((rule.default as Value | undefined) ?? null);
  try {
    return known(convertForward(rule, value, aliases));
  } catch (cause) {
    throw cause instanceof MappingError ? new Untranslatable(cause.message) : cause;
  }
}

export function convert(rule: Rule, expression: Expression, context: ValueContext): Converted {
  const original = asWritten(expression, context);
  if (rule.convert === 'alias' && context.aliases?.size === 0) return original;
  if (!rule.convert && !rule.values && rule.default === undefined) return original;
  const inner = unwrapped(rule.convert, expression);
  if (inner && !AS_IS.includes(rule.convert ?? 'json')) return asWritten(inner, context);
  const constant = constantOf(expression);
  if (rule.convert === 'alias' && (constant === undefined || !context.aliases))
    throw new Untranslatable('this name may be an alias, and only literal aliases can be resolved');
  if (constant !== undefined) return convertLiteral(rule, constant, context);
  if (inner) return convert(rule, inner, context);
  if (expression.kind === 'heredoc')
    throw new Untranslatable(`${rule.key ?? rule.from} has to be converted`, 'Write it without a heredoc.');
  if (expression.kind === 'conditional') {
    const [yes, no] = [expression.whenTrue, expression.whenFalse].map((branch) =>
      convert(rule, branch, context),
    );
    return { text: `${textAt(context.file, expression.condition)} ? ${yes?.text ?? ''} : ${no?.text ?? ''}` };
  }
  const operand = expression.kind === 'other' ? `(${original.text})` : original.text;
  const text = inHcl(rule, operand);
  const passesNull = text === operand && rule.default === undefined;
  const unsetTests = [
    ...(isOptional(expression, context) && !passesNull ? [`${operand} == null`] : []),
    // Empty text is no number, Boolean or known value, so it would fail the plan.
    ...(unsetValueOf(expression, context) === '' ? [`${operand} == ""`] : []),
  ];
  if (unsetTests.length === 0) return passesNull ? original : { text };
  return { text: `${unsetTests.join(' || ')} ? ${convertLiteral(rule, null, context).text} : ${text}` };
}

/** Of the rules for one entry, the one that takes this value. */
export function chooseRule<T extends { rule: Rule }>(candidates: T[], expression: Expression): T {
  const constant = constantOf(expression);
  const chosen = candidates.find(
    ({ rule: { matches } }) =>
      matches === undefined || (constant !== undefined && new RegExp(matches).test(textOf(constant))),
  );
  if (chosen) return chosen;
  const patterns = candidates.map(({ rule }) => rule.matches).join(' or ');
  throw new Untranslatable(
    `the field that this goes to depends on its value, which must be a literal that matches ${patterns}`,
  );
}
