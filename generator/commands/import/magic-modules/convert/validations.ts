// Validation functions that are plain statements about a value.
import type { FieldDefinition, ValidationDefinition } from '../../../../compiler/keys/field.js';
import type { Notes } from '../../../../formats/magic-modules/notes.js';
import { VALIDATION, type SourceField } from '../../../../formats/magic-modules/source.js';
import { numbersIn, parseHook, textIn, type Hook } from './hook-names.js';

type Restatement = (hook: Hook) => ValidationDefinition | undefined;

const bounds =
  (...keys: ('min' | 'max' | 'min_length' | 'max_length')[]): Restatement =>
  (hook) => {
    const numbers = numbersIn(hook, keys.length);
    const entries = keys.map((key, index) => [key, numbers?.[index]] as const);
    return numbers && Object.fromEntries(entries.filter(([key, bound]) => key !== 'min_length' || bound));
  };

const label = (): ValidationDefinition => ({ regex: '^[a-z]([-a-z0-9]*[a-z0-9])?$', max_length: 63 });

const VALIDATIONS = new Map<string, Restatement>([
  ['StringLenBetween', bounds('min_length', 'max_length')],
  ['IntBetween', bounds('min', 'max')],
  ['FloatBetween', bounds('min', 'max')],
  ['IntAtLeast', bounds('min')],
  ['FloatAtLeast', bounds('min')],
  ['IntAtMost', bounds('max')],
  ['FloatAtMost', bounds('max')],
  ['StringIsNotEmpty', () => ({ min_length: 1 })],
  ['StringIsJSON', () => ({ format: 'json' })],
  ['ValidateJsonString', () => ({ format: 'json' })],
  ['ValidateBase64String', () => ({ format: 'base64' })],
  ['IsRFC3339Time', () => ({ format: 'time' })],
  ['ValidateRFC3339Date', () => ({ format: 'time' })],
  ['ValidateGCEName', label],
  ['ValidateGCPName', label],
  [
    'ValidateRFC1035Name',
    (hook) => {
      const lengths = bounds('min_length', 'max_length')(hook);
      return lengths && { ...label(), ...lengths };
    },
  ],
  ['ValidateRegexp', (hook) => (textIn(hook) ? { regex: textIn(hook) } : undefined)],
]);

/** `StringInSlice([]string{"A", "B"}, false)` is an Enum by another name. */
function enumValuesOf({ name, argument }: Hook): string[] | undefined {
  const list = /^\[\]string\{\s*((?:"[^"\\]*"[\s,]*)+)\}, *false$/.exec(argument)?.[1];
  if (name !== 'StringInSlice' || list === undefined) return undefined;
  // Empty text stands for leaving the field out.
  const values = Array.from(list.matchAll(/"([^"]*)"/g), ([, value = '']) => value).filter(Boolean);
  return values.length > 0 ? [...new Set(values)] : undefined;
}

export function convertValidation(
  source: SourceField['validation'],
  field: FieldDefinition,
  notes: Notes,
): void {
  if (!source) return;
  notes.leftovers(source, VALIDATION, 'validation.');
  if (source.regex) field.validation = { ...field.validation, regex: source.regex };
  if (!source.function) return;
  const hook = parseHook(source.function);
  const validation = VALIDATIONS.get(hook.name)?.(hook);
  const values = field.type === 'String' ? enumValuesOf(hook) : undefined;
  if (!validation && !values) return notes.gap('validation', hook.label, source.function);
  notes.convert('validation', hook.name, source.function);
  if (values) Object.assign(field, { type: 'Enum', enum_values: values });
  else if (field.type !== 'Json') field.validation = { ...field.validation, ...validation };
}
