// The expressions of input mappings and polling options.
import { apiPathOf, variablesOf } from '../../core/index.js';
import type { Resource } from '../../compiler/model/types.js';
import { URL_PARAMETERS } from './names.js';
import { templateParts } from './text.js';

export const quoted = (text: string): string => JSON.stringify(text);

/** Continues a JSONPath with a dotted path, in which `list[type=Ready]` picks items. */
export function pathBelow(start: string, path: string): string {
  const steps = path
    .split('.')
    .filter(Boolean)
    .map((step) => {
      const [, name = step, key, wanted = ''] = /^(.+)\[(.+)=(.*)\]$/.exec(step) ?? [];
      const member = /^[A-Za-z_]\w*$/.test(name) ? `.${name}` : `[${quoted(name)}]`;
      return key === undefined ? member : `${member}[?(${pathBelow('@', key)} == ${quoted(wanted)})]`;
    });
  return start + steps.join('');
}

/** Where an expression finds the value of a URL variable. */
export type Variables = (name: string) => string;

export function joined(template: string, variables: Variables): string {
  const parts = templateParts(template).flatMap((part, index) =>
    index % 2 === 1 ? variables(part) : part === '' ? [] : quoted(part),
  );
  const [only = ''] = parts;
  return parts.length === 1 && only.startsWith('$') ? only : `$.concat(${parts.join(', ')})`;
}

const assignedField = (resource: Resource, name: string | undefined) =>
  resource.fields.find((field) => field.name === name && field.output);

/** Users' values come from the virtual property, and those that the server assigns from its last reply. */
export function variablesIn(resource: Resource): Variables {
  return (name) => {
    const assigned = assignedField(resource, name);
    return assigned
      ? pathBelow('$.resource.self', assigned.readPath ?? apiPathOf(assigned))
      : pathBelow(`$.resource.properties.${URL_PARAMETERS}`, name);
  };
}

/** A `name` that the server assigns is the whole path already. */
export function pathExpression(resource: Resource, template: string, variables: Variables): string {
  const last = variablesOf(template).at(-1);
  const assigned = assignedField(resource, last);
  const isWholePath = assigned && apiPathOf(assigned) === 'name' && template.endsWith('}}');
  return isWholePath ? variables(assigned.name) : joined(template, variables);
}
