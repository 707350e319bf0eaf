// From an expression in a YAML file to a checked one, with its faults placed in that file.
import { diagnostic, type Diagnostic, type Location } from '../diagnostics/diagnostic.js';
import { locate, scalarOf, type Scalar } from '../diagnostics/positions.js';
import type { ExpressionDefinition } from '../keys/expression.js';
import { runCases } from './cases.js';
import { checkExpression, type CheckedExpression } from './check.js';
import type { Scope } from './context.js';
import { commentsIn } from './parse.js';
import { LIMITS, Refusal } from './refusal.js';

/** By a scalar's quote: what stands in the file for one character of the value that is not a space. */
const INK = {
  '"': /\\(?:[\snrtvf_LP]|(x\w{2}|u\w{4}|U\w{8}|.))|(\S)/gsu,
  "'": /(''|\S)/gu,
  '': /(\S)/gu,
};

/** YAML folds and indents only spaces, so the nth character that is none is the same in the value and the file. */
function placeIn({ written, quote, at }: Scalar, source: string, offset: number): Location {
  let count = source.slice(0, offset).match(/\S/gu)?.length ?? 0;
  for (const { 1: escaped, 2: plain, index } of written.matchAll(INK[quote]))
    if ((escaped ?? plain) && count-- === 0) return at(index);
  return at(written.trimEnd().length);
}

/** YAML that parses, and gives another expression than the one that the author sees. */
function silentTrap(scalar: Scalar, source: string): Diagnostic | undefined {
  if (scalar.tag?.text.startsWith('!') && scalar.tag.text !== '!!str')
    return diagnostic('expression-yaml', scalar.tag.location, { trap: 'it drops a leading "!"' });
  const swallowing = commentsIn(source).find(
    ({ start, end }) => placeIn(scalar, source, start).line !== placeIn(scalar, source, end - 1).line,
  );
  return swallowing && diagnostic('expression-yaml/comment', placeIn(scalar, source, swallowing.start));
}

/** Where YAML has changed the text, the parser's complaint is about something that the author did not write. */
function adviceOn(
  { diagnostic: { code, message, suggestion } }: Refusal,
  source: string,
  scalar?: Scalar,
): string | undefined {
  if (scalar?.isCutByComment && message.includes('unterminated'))
    return 'YAML takes " #" for the start of a comment. Write `>-` after the key, and the expression on the next line.';
  const wasText =
    !/\b(self|oldSelf)\b|["']/.test(source) && ['expression-name', 'expression-syntax'].includes(code);
  if (!wasText || suggestion?.startsWith('Did you mean')) return suggestion;
  return /^[\w ./:-]+$/.test(source) && !/\w\.\w/.test(source)
    ? `If it is text, it needs quotes of its own inside YAML's: '"${source}"'.`
    : suggestion;
}

function compile(
  source: string,
  scope: Scope,
  start: Location,
  diagnostics: Diagnostic[],
  scalar?: Scalar,
): CheckedExpression | undefined {
  try {
    return checkExpression(source, scope);
  } catch (cause) {
    if (!(cause instanceof Refusal)) throw cause;
    const location = scalar ? placeIn(scalar, source, cause.offset) : start;
    diagnostics.push({ ...cause.diagnostic, location, suggestion: adviceOn(cause, source, scalar) });
    return undefined;
  }
}

/** For text that no file holds as it is. A fault is reported at `location`. */
export const compileText = (
  source: string,
  scope: Scope,
  location: Location,
  diagnostics: Diagnostic[],
): CheckedExpression | undefined => compile(source, scope, location, diagnostics);

/** Compiles `owner[key]` of loaded YAML, and runs its cases. Gives nothing if the key is absent or faulty. */
export function compileExpression(
  owner: object,
  key: string | number,
  scope: Scope,
  diagnostics: Diagnostic[],
): CheckedExpression | undefined {
  const definition = Reflect.get(owner, key) as ExpressionDefinition | null | undefined;
  if (definition === undefined || definition === null) return undefined;
  if (typeof definition === 'object') {
    const expression = compileExpression(definition, 'expression', scope, diagnostics);
    if (expression) diagnostics.push(...runCases(expression, definition.cases ?? [], scope));
    return expression;
  }
  const scalar = scalarOf(owner, key);
  // As a number, YAML's 1.0 is 1.
  const source = (typeof definition === 'number' && scalar ? scalar.written : String(definition)).trim();
  const trap = scalar && source.length <= LIMITS.characters ? silentTrap(scalar, source) : undefined;
  if (trap) diagnostics.push(trap);
  return trap ? undefined : compile(source, scope, locate(owner, key), diagnostics, scalar);
}
