// Checks loaded data against a JSON Schema, and cuts out what is wrong so that later stages can check the rest.
import type { ErrorObject } from 'ajv';
import { diagnostic, startOf, type Diagnostic } from '../diagnostics/diagnostic.js';
import {
  derivedFrom,
  forgetKey,
  locate,
  locateKey,
  setPositions,
  startingAt,
  wasWritten,
} from '../diagnostics/positions.js';
import { didYouMean, nearest } from '../diagnostics/suggest.js';
import { withCases } from '../keys/expression.js';
import { explainingValidator, prebuiltValidator } from './validators.js';

/** Magic Modules keys whose job another key does here. */
const REPLACED_KEYS: Record<string, string> = {
  diff_suppress_func: 'Say how values compare with `compare`, `reads_back_as` or `server_added`.',
  custom_expand: 'Hooks go in overrides/<product>/<target>.yaml.',
  custom_flatten: 'Hooks go in overrides/<product>/<target>.yaml.',
  custom_code: 'Encoders and decoders go in overrides/<product>/<target>.yaml.',
  objects: 'Did you mean "resources"?',
  values: 'Did you mean "enum_values"?',
  default: 'Did you mean "default_value"?',
  input: 'Did you mean "immutable"?',
};

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  boolean: 'true or false',
  integer: 'a whole number',
  number: 'a number',
  array: 'a list',
  object: 'a mapping',
};

interface Slot {
  owner: object;
  key: string;
}

function slotAt(holder: object, pointer: string): Slot {
  const steps = pointer
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  return steps.reduce<Slot>((slot, key) => ({ owner: Reflect.get(slot.owner, slot.key) as object, key }), {
    owner: holder,
    key: 'root',
  });
}

function typeAdvice(expected: string, value: unknown): string | undefined {
  if (expected === 'string' && typeof value !== 'object')
    return 'Put the value in quotes, or YAML reads it as a number or Boolean: 1.20 becomes 1.2.';
  if (expected === 'boolean' && typeof value === 'string')
    return `Write ${/^(n|f|off)/i.test(value) ? 'false' : 'true'}, without quotes.`;
  if (expected === 'object' && typeof value === 'boolean')
    return value ? 'Write {} to take its defaults.' : 'Leave the key out.';
  return expected === 'array'
    ? 'Write each item on a line that starts with "- ", or put them in [brackets].'
    : undefined;
}

function describeValueError(failure: ErrorObject, { owner, key }: Slot): Diagnostic {
  const subject = Array.isArray(owner) ? 'This item' : key === 'root' ? 'The file' : `"${key}"`;
  const {
    allowedValues,
    type = '',
    pattern = '',
  } = failure.params as { allowedValues?: string[]; type?: string; pattern?: string };
  const location = locate(owner, key);
  if (allowedValues) {
    const value = typeof failure.data === 'string' ? failure.data : JSON.stringify(failure.data);
    return diagnostic('unknown-value', location, {
      subject,
      value,
      suggestion: didYouMean(value, allowedValues),
    });
  }
  if (type)
    return diagnostic('wrong-type', location, {
      subject,
      type: TYPE_NAMES[type] ?? type,
      suggestion: typeAdvice(type, failure.data),
    });
  const { description } = failure.parentSchema as { description?: string };
  const restated = { pattern: `must match ${pattern}`, not: `cannot be ${JSON.stringify(failure.data)}` }[
    failure.keyword
  ];
  const requirement = restated ?? failure.message ?? 'is not valid';
  return diagnostic('invalid-value', location, { subject, requirement, suggestion: description });
}

/** Reports an unknown key. A misspelt one then stands in for the key that was meant. */
function mendUnknownKey(failure: ErrorObject): Diagnostic {
  const owner = failure.data as Record<string, unknown>;
  const key = String(failure.params.additionalProperty);
  const known = Object.keys((failure.parentSchema as { properties: object }).properties);
  const advice = Object.hasOwn(REPLACED_KEYS, key) ? REPLACED_KEYS[key] : undefined;
  const meant = advice ? /"(\w+)"/.exec(advice)?.[1] : nearest(key, known);
  const [keyAt, valueAt] = [locateKey(owner, key), locate(owner, key)];
  if (meant && known.includes(meant) && !(meant in owner)) {
    owner[meant] = owner[key];
    const alias = {};
    setPositions(alias, {
      start: () => keyAt,
      key: (name) => (name === meant ? keyAt : undefined),
      value: (name) => (name === meant ? valueAt : undefined),
    });
    derivedFrom(owner, alias, owner);
  }
  Reflect.deleteProperty(owner, key);
  return diagnostic('unknown-key', keyAt, { key, suggestion: advice ?? didYouMean(key, known) });
}

/** Without quotes, YAML takes an expression such as `{"item": body}` or `[self]` for data of its own. */
function isUnquotedExpression({ parentSchema, data }: ErrorObject): boolean {
  if (parentSchema !== withCases || typeof data !== 'object' || data === null) return false;
  return !Object.keys(data).some((key) => nearest(key, Object.keys(withCases.properties)));
}

function reportFailure(
  failure: ErrorObject,
  slot: Slot,
  emptied: WeakMap<object, Set<string>>,
): Diagnostic[] {
  if (isUnquotedExpression(failure))
    return [
      diagnostic('expression-yaml', locate(slot.owner, slot.key), {
        trap: 'it takes the brackets for its own',
      }),
    ];
  if (failure.keyword === 'required') {
    const [owner, key] = [failure.data as object, String(failure.params.missingProperty)];
    const alreadyReported = wasWritten(owner, key) && !emptied.get(owner)?.has(key);
    return alreadyReported ? [] : [diagnostic('missing-key', locate(owner, key), { key })];
  }
  // `parameters:` with nothing after it is how people write an empty list.
  if (failure.data === null && !Array.isArray(slot.owner)) {
    emptied.set(slot.owner, (emptied.get(slot.owner) ?? new Set<string>()).add(slot.key));
    if (failure.params.type !== 'array') forgetKey(slot.owner, slot.key);
    return [];
  }
  return [describeValueError(failure, slot)];
}

function cut(slots: Slot[]): void {
  for (const { owner, key } of slots) Reflect.deleteProperty(owner, key);
  for (const owner of new Set(slots.map((slot) => slot.owner))) {
    if (!Array.isArray(owner)) continue;
    const kept: unknown[] = owner.filter(() => true);
    owner.length = 0;
    for (const item of kept) owner.push(item);
  }
}

/** Returns the data with its faulty parts removed, or undefined if nothing usable is left. */
export function conform(file: string, data: unknown, schema: object, diagnostics: Diagnostic[]): unknown {
  if (prebuiltValidator(schema)?.(data)) return data;
  const validate = explainingValidator(schema);
  const holder = startingAt<{ root?: unknown }>({ root: data }, () => startOf(file));
  const emptied = new WeakMap<object, Set<string>>();
  let isFirstCut = true;
  while (holder.root !== undefined && !validate(holder.root)) {
    const failures = (validate.errors ?? []).filter((failure) => failure.keyword !== 'if');
    const unknownKeys = failures.filter(
      (failure) => failure.keyword === 'additionalProperties' && !isUnquotedExpression(failure),
    );
    for (const failure of unknownKeys) {
      if (Object.hasOwn(failure.data as object, String(failure.params.additionalProperty)))
        diagnostics.push(mendUnknownKey(failure));
    }
    if (unknownKeys.length > 0) continue;
    const slots = failures.map((failure) => slotAt(holder, failure.instancePath));
    const reported = new Set<string>();
    failures.forEach((failure, index) => {
      const isEcho = reported.has(failure.instancePath) && failure.keyword !== 'required';
      const followsFromCut = !isFirstCut && failure.keyword === 'minItems';
      reported.add(failure.instancePath);
      if (!isEcho && !followsFromCut)
        diagnostics.push(...reportFailure(failure, slots[index] as Slot, emptied));
    });
    cut(slots);
    isFirstCut = false;
  }
  return holder.root;
}
