// An example as the steps of a program, which each tool writes in its own language.
import {
  isInteger,
  mapTexts,
  piecesOf,
  referencesIn,
  referentOf,
  type Referent,
} from '../../../compiler/model/connections.js';
import { snakeCase, upperFirst, words } from '../../../compiler/model/names.js';
import type { Companion, Example, Product, Resource } from '../../../compiler/model/types.js';
import type { Values } from '../../../core/index.js';

export interface Step {
  /** Unique in its scene. */
  label: string;
  product: Product;
  resource: Resource;
  values: Values;
  /** The step does not create the resource, but grants a role on the one that `parent` made. */
  grant?: { role: string; member: string; parent: Companion };
}

export interface Scene {
  title: string;
  example: Example;
  companions: Companion[];
  /** The example's own resource is the last. */
  steps: Step[];
  /** The steps that the last must wait for, although nothing refers to them. */
  awaited: Step[];
}

function stepsOf(companions: Companion[], taken: Set<string>): Step[] {
  return companions.flatMap((parent) => {
    const { name, product, resource, values } = parent;
    const grants = parent.grants.map((grant) => {
      let label = snakeCase(`${name} ${words(grant.role).at(-1) ?? 'grant'}`);
      while (taken.has(label)) label += '_too';
      taken.add(label);
      return { label, product, resource, values: {}, grant: { ...grant, parent } };
    });
    return [{ label: name, product, resource, values }, ...grants];
  });
}

function sceneOf(
  product: Product,
  resource: Resource,
  example: Example,
  companions: Companion[] = [],
): Scene {
  const before = stepsOf(companions, new Set([example, ...companions].map(({ name }) => snakeCase(name))));
  const steps = [...before, { label: example.name, product, resource, values: example.values }];
  const referred =
    companions.length > 0
      ? steps.flatMap((step) => referencesIn(step.resource, step.values, companions))
      : [];
  return {
    title: example.title || upperFirst(words(example.name).join(' ')),
    example,
    companions,
    steps,
    awaited: before.filter(({ label }) => !referred.some(({ name }) => name === label)),
  };
}

/** A made-up example gives way to any that is written, since it would lack its parents. */
export const examplesAlone = ({ examples, connectedExamples = [] }: Resource): Example[] =>
  examples.filter(({ synthetic }) => !synthetic || connectedExamples.length === 0);

export function scenesOf(product: Product, resource: Resource): Scene[] {
  const { connectedExamples = [] } = resource;
  return [
    ...examplesAlone(resource).map((example) => sceneOf(product, resource, example)),
    ...connectedExamples.map((example) => sceneOf(product, resource, example, example.companions)),
  ];
}

/** The name of a variable that holds a step's resource, in snake_case. Two words are no language's keyword. */
export const variableOf = (label: string, { name }: { name: string }): string =>
  snakeCase(`${/^_*\d/.test(label) ? 'the' : ''} ${label} ${name}`);

/** The expressions of one tool. */
export interface Language {
  /** At least one of the pieces is a reference. */
  joined(pieces: (string | Referent)[]): string;
  /** The text is printable ASCII, without a single quote or a backslash. */
  encoded(text: string): string;
}

/** The text that some base64 stands for, if it is short and every language can spell it exactly. */
function readable(base64: string): string | undefined {
  const text = Buffer.from(base64, 'base64').toString('latin1');
  const isPlain = /^[ -~]{1,60}$/.test(text) && !/['\\]|\{[{%#]/.test(text);
  return isPlain && Buffer.from(text).toString('base64') === base64 ? text : undefined;
}

const MARK = 'x6b54e4f7x';
const STAND_IN = new RegExp(`(["']?)${MARK}(\\d+)_*\\1`, 'g');

/**
 * The tools' printers know only values. So `print` gets steps with a word in the place of each expression, and
 * `hold` to make more such words, which are then replaced in what it wrote.
 */
export function writeScene(
  { steps, companions }: Pick<Scene, 'steps' | 'companions'>,
  language: Language,
  print: (steps: Step[], hold: (expression: string) => string) => string,
): string {
  const held: string[] = [];
  // As long as the expression, so that lines break where they should.
  const hold = (expression: string) =>
    `${MARK}${held.push(expression) - 1}`.padEnd(Math.min(expression.length - 2, 70), '_');
  const written = steps.map((step) => ({
    ...step,
    values: mapTexts(step.resource, step.values, (text, shape) => {
      const pieces = (companions.length > 0 ? piecesOf(text, companions) : []).map((piece) =>
        typeof piece === 'string' ? piece : (referentOf(piece, companions) ?? piece.source),
      );
      const referent = pieces.find((piece) => typeof piece !== 'string');
      // Beside a text, even an empty one, a number becomes text.
      if (referent)
        return hold(
          language.joined(isInteger(referent) && shape.kind !== 'integer' ? [...pieces, ''] : pieces),
        );
      const decoded = shape.validations?.some(({ format }) => format === 'base64') && readable(text);
      return decoded ? hold(language.encoded(decoded)) : text;
    }),
  }));
  return print(written, hold).replace(STAND_IN, (word, _quote, at: string) => held[Number(at)] ?? word);
}
