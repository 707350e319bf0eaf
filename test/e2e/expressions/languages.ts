// Runs expressions as each language's printed code, and in the generator.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import * as cel from '../../../generator/core/cel.js';
import { evaluate, ExpressionError, jsonText, parseJson } from '../../../generator/core/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { literal } from '../../../generator/targets/pulumi/emit/literal.js';
import { runGo } from '../../../generator/targets/terraform/verify/workspace.js';
import { goOverlay, goRegistry, portable } from '../../support/expressions.js';
import { requireTool, run } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';

const HERE = join(PACKAGE_ROOT, 'test/e2e/expressions');

export const LANGUAGES = ['generator', 'typescript', 'go', 'python'];

export function outcomeOf({ expression, variables = {}, changed = {} }) {
  try {
    return { result: evaluate(expression, variables, (path) => changed[path] ?? false) };
  } catch (cause) {
    if (!(cause instanceof ExpressionError)) throw cause;
    return { error: cause.message };
  }
}

function inTypeScript(cases) {
  const printed = ts.transpile(`return ${literal(cases.map(({ expression }) => expression))}`, {
    target: ts.ScriptTarget.ESNext,
  });
  const expressions = new Function('cel', printed)(cel);
  return cases.map((each, index) => outcomeOf({ ...each, expression: expressions[index] }));
}

/** Each case is `{expression, variables, changed}`. Gives, by language, a `{result}` or an `{error}` for each. */
export async function runEverywhere(cases) {
  const file = join(scratchRoot(), 'cases.json');
  const inputs = cases.map(({ expression, variables = {}, changed = {} }) => ({
    expression,
    variables,
    changed,
  }));
  writeFileSync(file, jsonText(portable(inputs)));
  const cwd = join(PACKAGE_ROOT, 'templates/terraform/runtime');
  const main = { [join(cwd, 'evaluate/main.go')]: readFileSync(join(HERE, 'evaluate.go'), 'utf8') };
  const [, ...overlay] = goOverlay({ ...goRegistry(inputs), ...main });
  // Thousands of closures take the optimiser minutes.
  const go = await runGo('run', [...overlay, '-gcflags=modsmith/internal/core=-N -l', './evaluate', file], {
    cwd,
  });
  const python = await run(requireTool('python'), ['-B', join(HERE, 'evaluate.py'), file], {
    env: { PYTHONPATH: join(PACKAGE_ROOT, 'templates/ansible') },
  });
  return {
    generator: cases.map(outcomeOf),
    typescript: inTypeScript(cases),
    go: parseJson(go.stdout),
    python: parseJson(python.stdout),
  };
}
