import { diagnostic, type Diagnostic } from '../diagnostics/diagnostic.js';
import { locateKey, locatePath } from '../diagnostics/positions.js';
import { didYouMean } from '../diagnostics/suggest.js';
import { checkRules, formatPath, isObject, validate, type Value, type Values } from '../../core/index.js';
import { toSpec } from '../model/spec.js';
import type { Product, Resource } from '../model/types.js';
import type { Holder } from '../model/walk.js';

function unknownKeys(shape: Holder, value: Value): Diagnostic[] {
  const { item, fields } = shape;
  if (item)
    return typeof value === 'object' && value
      ? Object.values(value).flatMap((element) => unknownKeys(item, element))
      : [];
  if (!fields || !isObject(value)) return [];
  const settable = fields.filter((field) => !field.output);
  return Object.entries(value).flatMap(([key, child]) => {
    const field = settable.find((candidate) => candidate.name === key);
    if (field) return unknownKeys(field, child);
    const isOutput = fields.some((candidate) => candidate.name === key);
    const suggestion = isOutput ? undefined : didYouMean(key, settable);
    return [
      diagnostic('invalid-example/key', locateKey(value, key), {
        key,
        what: isOutput ? 'an output' : 'not a field',
        suggestion,
      }),
    ];
  });
}

/** Examples pass the same checks as users' configurations. `known` is `values` without what only a run can tell. */
export function checkValues(
  product: Product,
  resource: Resource,
  values: Values,
  isCreate: boolean,
  known = values,
): Diagnostic[] {
  const spec = toSpec(product, resource);
  return [
    ...unknownKeys(resource, values),
    ...[...validate(spec, known), ...(isCreate ? checkRules(spec, known, undefined) : [])]
      .filter((problem) => !problem.warning)
      .map(({ path, code, message }) => {
        const subject = code.startsWith('rule:')
          ? 'breaks a rule:'
          : path.length > 0
            ? `is wrong: ${formatPath(path)}`
            : '';
        const suggestion =
          code === 'type' && message.endsWith('text') ? 'Put the value in quotes.' : undefined;
        return diagnostic('invalid-example', locatePath(values, path), {
          problem: `${subject} ${message}`.trim(),
          suggestion,
        });
      }),
  ];
}

export function checkExamples(product: Product, resource: Resource): Diagnostic[] {
  const written = resource.examples.filter((example) => !example.synthetic);
  return written.flatMap(({ values, updated }) => {
    const found = checkValues(product, resource, values, true);
    return found.length > 0 || !updated ? found : checkValues(product, resource, updated, false);
  });
}
