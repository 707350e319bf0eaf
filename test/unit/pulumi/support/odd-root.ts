// A product with the shapes, names and hooks that the shipped ones lack.
import { widgetProduct } from '../../../support/root.js';

export const HOSTILE_TEXT = 'a */ "b" \'c\' `d` ${e} {{f}} {{% ref g %}} \\ é\u2028\n/ @internal';

const text = (name, rest = {}) => ({ name, type: 'String', description: 'Text.', ...rest });
const object = (name, properties, rest = {}) => ({
  name,
  type: 'NestedObject',
  description: 'An object.',
  properties,
  ...rest,
});

const product = widgetProduct({
  description: HOSTILE_TEXT,
  update_mask: true,
  properties: [
    text('id'),
    text('urn', { output: true }),
    text('class', { description: HOSTILE_TEXT, deprecation_message: HOSTILE_TEXT }),
    text('constructor'),
    text('colour'),
    text('internal'),
    text('password', { sensitive: true, ignore_read: true }),
    { name: 'extra', type: 'Json', description: 'Anything.' },
    { name: 'grid', type: 'Array', description: 'Rows.', item_type: { type: 'Array', item_type: 'Integer' } },
    {
      name: 'parts',
      type: 'Map',
      description: 'Parts.',
      value_type: {
        type: 'NestedObject',
        properties: [
          text('pulumi'),
          { name: 'tag', type: 'Array', description: 'Tags.', item_type: 'String' },
        ],
      },
    },
    object('plain', [], { allow_empty_object: true }),
    object('box', [object('lid', [text('size')])]),
    object('boxLid', [text('shape')]),
  ],
  examples: [{ name: 'odd', description: HOSTILE_TEXT, values: { name: 'one', class: HOSTILE_TEXT } }],
});
product.resources.push({
  name: 'Index',
  description: 'The server assigns its id.',
  base_url: 'projects/{{project}}/indexes',
  update_verb: 'PATCH',
  async: { type: 'OpAsync' },
  properties: [text('name', { output: true }), text('title')],
});
product.resources.push({
  name: 'Review',
  description: 'The server assigns its id, and its title finds it.',
  base_url: 'projects/{{project}}/reviews',
  identity: ['title'],
  properties: [text('name', { output: true }), text('title', { required: true }), text('text')],
});

const HOOKS = `import type { Values } from 'modsmith/pulumi';

export function shout(colour: string): string {
  if (colour === 'none') throw new Error('a widget needs a colour');
  return colour.toUpperCase();
}
export const whisper = (colour: string): string => colour.toLowerCase();
export const encode = (body: Values): Values => ({ ...body, ...(body.id !== undefined && { id: \`sku:\${String(body.id)}\` }) });
export const decode = (body: Values): Values => ({ ...body, ...(body.id !== undefined && { id: String(body.id).slice(4) }) });
`;

const hook = (name) => ({ file: 'hooks/widget.ts', function: name });

export const ODD_ROOT = {
  'products/shop/api.yaml': product,
  'overrides/shop/hooks/widget.ts': HOOKS,
  'overrides/shop/pulumi.yaml': {
    resources: {
      Widget: {
        encoder: hook('encode'),
        decoder: hook('decode'),
        properties: {
          colour: { name: 'color', custom_expand: hook('shout'), custom_flatten: hook('whisper') },
          internal: { exclude: true },
        },
      },
    },
  },
};
