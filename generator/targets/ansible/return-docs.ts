// A module's RETURN: the fields at the places, and in the spelling, of the API's replies.
import { apiPathOf } from '../../core/index.js';
import type { Field, ModelShape, Resource } from '../../compiler/model/types.js';
import { code, described } from './markup.js';
import { OPTION_TYPES } from './option-docs.js';
import { yamlBlock, type Yaml } from '../kit/python/yaml.js';

interface Returned {
  description: string[];
  type: string;
  elements?: string;
  contains: Map<string, Returned>;
}

function typeOf(shape: ModelShape): string {
  return shape.int64 ? 'str' : shape.kind === 'json' ? 'raw' : OPTION_TYPES[shape.kind];
}

function addFields(tree: Map<string, Returned>, fields: Field[]): Map<string, Returned> {
  for (const field of fields) {
    if (field.urlOnly || field.clientSide || field.returned === 'never' || field.toggle) continue;
    const steps = (field.readPath ?? apiPathOf(field)).replace(/\[.*/, '').split('.');
    const last = steps.pop() ?? '';
    let level = tree;
    for (const name of steps) {
      const parent = level.get(name) ?? {
        description: described({ name, description: '' }),
        type: 'dict',
        contains: new Map(),
      };
      level.set(name, parent);
      level = parent.contains;
    }
    const inner = (field.kind === 'list' && field.item) || field;
    level.set(last, {
      description: described(field),
      type: typeOf(field),
      elements: inner === field ? undefined : typeOf(inner),
      contains: addFields(level.get(last)?.contains ?? new Map<string, Returned>(), inner.fields ?? []),
    });
  }
  return tree;
}

const DICT_METHODS = 'clear copy fromkeys get items keys pop popitem setdefault update values'.split(' ');

/** Ansible's checks refuse an entry for a key that Jinja cannot read after a dot, so its parent names it. */
const needsBrackets = (name: string) => DICT_METHODS.includes(name) || !/^[a-z_]\w*$/i.test(name);

function toYaml(tree: Map<string, Returned>, returned?: string): Record<string, Yaml> {
  return Object.fromEntries(
    [...tree]
      .filter(([name]) => !needsBrackets(name))
      .map(([name, { description: own, type, elements, contains }]) => {
        const bracketed = [...contains.keys()].filter(needsBrackets);
        const holdsFields = contains.size > bracketed.length && (elements ?? type) === 'dict';
        const description = [
          ...own,
          ...bracketed.map((key) => `It also has ${code(key)}, which Jinja reads only in brackets.`),
        ];
        const text = description.length > 1 ? description : description[0];
        return [
          name,
          {
            description: text,
            returned,
            type,
            elements,
            contains: holdsFields ? toYaml(contains) : undefined,
          },
        ];
      }),
  );
}

export function returnDocs(resource: Resource): string {
  const tree = new Map<string, Returned>();
  const addText = (name: string, description: string) =>
    tree.set(name, { description: [description], type: 'str', contains: new Map() });
  if (resource.fields.some((field) => field.name === 'name' && field.urlOnly))
    addText('name', "The resource's name, as the API reports it.");
  addFields(tree, resource.fields);
  addText('resource_id', "The resource's whole path, which other tasks take from this result.");
  tree.set('resource_options', {
    description: [
      "The resource as this module's options, to give back whole or in part.",
      'It lacks secrets and what the server never returns. A task that omits those leaves them as they are.',
    ],
    type: 'dict',
    contains: new Map(),
  });
  return yamlBlock(toYaml(tree, 'when the resource has it'));
}
