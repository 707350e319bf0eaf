// What an expression may turn out to be, as far as the text tells. A conversion guards only against that.
import {
  attributeNamed,
  constantOf,
  literalKey,
  type Block,
  type Step,
  type Traversal,
} from '../../../formats/hcl/syntax.js';
import {
  argumentsOf,
  localOf,
  termText,
  unwrapped,
  variableOf,
  within,
  type Scope,
  type Term,
} from './scope.js';

export interface Possible {
  null: boolean;
  /** Text of any kind, which may spell a Boolean with a capital. */
  text: boolean;
  emptyText: boolean;
  zero: boolean;
}

export interface Setting {
  scope: Scope;
  /** The resource that `each` belongs to. */
  resource: { file: Term['file']; block: Block };
  /** Comparisons that hold where the expression stands, such as `var.a != null`. */
  assumed?: string[];
}

const ANYTHING: Possible = { null: true, text: true, emptyText: true, zero: true };
const CERTAIN: Possible = { null: false, text: false, emptyText: false, zero: false };
const SOME_TEXT: Possible = { ...CERTAIN, text: true };
const A_NUMBER: Possible = { ...CERTAIN, zero: true };

const RESULTS = new Map([
  ...['jsonencode', 'merge'].map((name) => [name, SOME_TEXT] as const),
  ...['min', 'max', 'length', 'ceil', 'floor'].map((name) => [name, A_NUMBER] as const),
  ...['join', 'format', 'replace', 'lower', 'trimspace'].map(
    (name) => [name, { ...ANYTHING, null: false }] as const,
  ),
  ['coalesce', { ...SOME_TEXT, zero: true }],
]);

const IDENTIFYING_ATTRIBUTES = ['id', 'name', 'self_link', 'email', 'connection_name'];

/** Resource types have an underscore after their provider's name. */
export const identifiesResource = ({ expression }: Term): boolean =>
  expression.kind === 'traversal' &&
  expression.traversal.root.includes('_') &&
  expression.traversal.steps.length > 1 &&
  literalKey(expression.traversal.steps[0]) !== 'value' &&
  IDENTIFYING_ATTRIBUTES.includes(literalKey(expression.traversal.steps.at(-1)) ?? '');

const either = (a: Possible, b: Possible): Possible => ({
  null: a.null || b.null,
  text: a.text || b.text,
  emptyText: a.emptyText || b.emptyText,
  zero: a.zero || b.zero,
});

function entryOf(object: Term, step: Step | undefined): Term | undefined {
  const key = literalKey(step);
  const entries = object.expression.kind === 'object' ? object.expression.entries : [];
  const entry = entries.findLast(({ name }) => name === undefined || name === key);
  return entry?.name === undefined ? undefined : within(object, entry.value);
}

/** What the steps lead to in a value of a declared type. A step that is absent stands for any item. */
function ofType(type: Term | undefined, steps: (Step | undefined)[]): Possible {
  if (!type) return ANYTHING;
  const [optional] = argumentsOf(type, 'optional');
  if (optional) return ofType(optional, steps);
  if (steps.length === 0)
    return ['number', 'bool'].includes(termText(type)) ? { ...A_NUMBER, null: true } : ANYTHING;
  const [attributes] = argumentsOf(type, 'object');
  const [item] = ['map', 'list', 'set'].flatMap((name) => argumentsOf(type, name));
  return ofType(attributes ? entryOf(attributes, steps[0]) : item, steps.slice(1));
}

function ofTraversal(traversal: Traversal, setting: Setting, depth: number): Possible {
  const { scope, resource } = setting;
  const [first, ...steps] = traversal.steps;
  const local = localOf(traversal, scope);
  if (local) {
    const value = steps.reduce<Term | undefined>((object, step) => object && entryOf(object, step), local);
    return value ? possible(value, setting, depth + 1) : ANYTHING;
  }
  const collection = attributeNamed(resource.block, 'for_each')?.value;
  if (traversal.root === 'each' && literalKey(first) === 'value' && collection?.kind === 'traversal')
    return ofType(variableOf(collection.traversal, scope).type, [
      ...collection.traversal.steps.slice(1),
      undefined,
      ...steps,
    ]);
  const { type, nullable } = variableOf(traversal, scope);
  const refusesNull = steps.length === 0 && nullable && constantOf(nullable.expression) === false;
  return { ...ofType(type, steps), null: !refusesNull };
}

function ofExpression(term: Term, setting: Setting, depth: number): Possible {
  const { expression } = term;
  switch (expression.kind) {
    case 'literal': {
      const { value } = expression;
      return {
        null: value === null,
        text: typeof value === 'string',
        emptyText: value === '',
        zero: value === 0 || value === '0',
      };
    }
    case 'template':
      return expression.hasText ? SOME_TEXT : { ...ANYTHING, null: false };
    case 'heredoc':
      return SOME_TEXT;
    case 'operation':
      // Sums and products of numbers above zero are not zero.
      return /[^\d\s()*+]|\b0/.test(termText(term)) ? A_NUMBER : CERTAIN;
    case 'conditional': {
      const condition = within(term, expression.condition);
      const branch = (value: typeof expression.whenTrue, holds: boolean) =>
        possible(within(term, value), assuming(setting, condition, holds), depth);
      return either(branch(expression.whenTrue, true), branch(expression.whenFalse, false));
    }
    case 'traversal':
      return identifiesResource(term) ? SOME_TEXT : ofTraversal(expression.traversal, setting, depth);
    case 'call': {
      const list = argumentsOf(term, 'join')[1]?.expression;
      const items =
        list?.kind === 'tuple' ? list.items.map((item) => possible(within(term, item), setting, depth)) : [];
      return items.some(({ emptyText }) => !emptyText)
        ? SOME_TEXT
        : (RESULTS.get(expression.name) ?? ANYTHING);
    }
    case 'object':
    case 'tuple':
    case 'for':
      return CERTAIN;
    default:
      return ANYTHING;
  }
}

/** The setting of one branch of a conditional. */
export function assuming<T extends Setting>(setting: T, condition: Term, holds: boolean): T {
  const [, operand, operator, unset] =
    /^([\w.[\]"-]+) ([!=]=) (null|"")$/.exec(termText(unwrapped(condition))) ?? [];
  if (!operand || (operator === '!=') !== holds) return setting;
  return { ...setting, assumed: [...(setting.assumed ?? []), `${operand} != ${unset ?? ''}`] };
}

// Locals may refer to each other in a circle, which only Terraform reports.
const MOST_LOCALS = 8;

export function possible(written: Term, setting: Setting, depth = 0): Possible {
  const term = unwrapped(written);
  const found = depth > MOST_LOCALS ? ANYTHING : ofExpression(term, setting, depth);
  const mayBe = (unset: string) => !setting.assumed?.includes(`${termText(term)} != ${unset}`);
  return { ...found, null: found.null && mayBe('null'), emptyText: found.emptyText && mayBe('""') };
}
