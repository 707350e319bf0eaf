// Writes text into Jinja and YAML so that it stays text.

import { isObject, type Value } from '../../core/index.js';
import { pythonString } from '../kit/python/literals.js';
import { yamlBlock, type Yaml } from '../kit/python/yaml.js';

const REFERENCE_START = '$(ref.';

/**
 * Deployment Manager has no escape for `$(ref.`. So the dollar sign of such a text is itself a reference,
 * to the description of this resource, which is filled in only after references have been looked for.
 */
export const DOLLAR_RESOURCE = {
  type: 'deploymentmanager.v2beta.typeProvider',
  properties: {
    description: '$',
    descriptorUrl: 'https://deploymentmanager.googleapis.com/$discovery/rest?version=v2',
  },
};

/** The Jinja variable that holds the reference to that dollar sign. */
export const DOLLAR_VARIABLE = 'dollar_sign';

export const looksLikeReference = (value: Value | undefined): boolean =>
  JSON.stringify(value ?? null).includes(REFERENCE_START);

/** Jinja reads string literals as Python does. */
export const jinjaString = pythonString;

/** A Jinja expression for a value that goes to the API. */
export function jinjaValue(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(jinjaValue).join(', ')}]`;
  if (isObject(value)) {
    const entries = Object.entries(value).map(([key, item]) => `${jinjaString(key)}: ${jinjaValue(item)}`);
    return `{${entries.join(', ')}}`;
  }
  if (typeof value !== 'string') return value === null ? 'none' : String(value);
  const pieces = value.split(/\$(?=\(ref\.)/).map(jinjaString);
  return pieces.length === 1 ? pieces.join('') : `(${pieces.join(` ~ ${DOLLAR_VARIABLE} ~ `)})`;
}

/** Prints an expression as JSON, which YAML reads back with its type. */
export const printed = (expression: string): string => `{{ ${expression}|tojson }}`;

export const yamlKey = (key: string): string =>
  /^[A-Za-z_]\w*$/.test(key) && !/^(y|n|yes|no|on|off|true|false|null)$/i.test(key)
    ? key
    : printed(jinjaString(key));

export const toYaml = (value: object): string => yamlBlock(value as Yaml & object);

/** Fixed text inside a Jinja template. */
export const withoutJinja = (text: string): string => text.replace(/\{(?=[{%#])/g, '{{ "{" }}');

export const indented = (lines: string[], width = 2): string[] =>
  lines.map((line) => line && ' '.repeat(width) + line);

export const commentLines = (text: string): string[] =>
  text.split('\n').map((line) => `# ${line.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, ' ')}`.trimEnd());

/** Alternating fixed text and variable names, starting with text. */
export const templateParts = (template: string): string[] => template.split(/\{\{%?(\w+)\}\}/);

/** A Jinja expression for a URL template, filled from `identity`. */
export function jinjaPath(template: string): string {
  const parts = templateParts(template).flatMap((part, index) =>
    index % 2 === 1 ? `identity[${jinjaString(part)}]` : part === '' ? [] : jinjaString(part),
  );
  return parts.length > 1 ? `(${parts.join(' ~ ')})` : (parts[0] ?? '""');
}
