// The language of docs/reference/expressions.md: parses and type-checks an expression into a tree that targets print.
export { isExpression, makeCallable, oneLine, pathsRead, type CheckedExpression } from './check.js';
export { compileExpression, compileText } from './compile.js';
export type { Scope } from './context.js';
export { argsOf, textIn, type FunctionName, type Pattern, type Term } from './terms.js';
export {
  BOOL,
  DOUBLE,
  DYN,
  INT,
  listOf,
  mapOf,
  objectOf,
  STRING,
  typeName,
  typeOfFields,
  typeOfShape,
  type Type,
} from './types.js';
