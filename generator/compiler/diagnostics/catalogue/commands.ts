// What one command finds in its own input, or in the files that it would write.
import type { Catalogue } from '../entry.js';

const importing = (schemas: string, methods = '{}') => ({
  'shop.json': `{
  "name": "shop", "version": "v1", "rootUrl": "https://shop.googleapis.com/",
  "schemas": ${schemas},
  "resources": { "gadgets": { "methods": ${methods} } }
}`,
  run: 'modsmith import discovery shop.json --resource gadgets',
});

const METHODS = `{
    "get": { "id": "get", "httpMethod": "GET", "path": "v1/gadgets/{id}", "response": { "$ref": "Gadget" } },
    "create": { "id": "create", "httpMethod": "POST", "path": "v1/gadgets", "request": { "$ref": "Gadget" } }
  }`;
const GADGET = '{ "Gadget": { "type": "object", "properties": { "id": { "type": "string" } } } }';

const ACKNOWLEDGEMENT = {
  'products/breaking-changes.yaml':
    'acknowledged:\n  - { rule: field-removed, path: shop.Widget.colour, reason: Nobody uses it. }',
};

export const COMMANDS = {
  'resource-exists': {
    message: 'The resource <name> already exists',
    cause:
      'An import does not replace a resource unless it is told to, since your edits to it would be lost.',
    example: {
      'products/shop/Gadget.yaml':
        'name: Gadget\nbase_url: gadgets\nproperties: [{ name: name, type: String }]',
      'upstream/shop/product.yaml':
        "name: Shop\nversions: [{ name: ga, base_url: 'https://shop.googleapis.com/v1/' }]",
      'upstream/shop/Gadget.yaml':
        'name: Gadget\nbase_url: gadgets\nproperties: [{ name: name, type: String }]',
      run: 'modsmith import magic-modules upstream/shop --force',
    },
    remedy: 'Pass --force to replace it, or --name to add this one under another name.',
  },
  'not-ours': {
    message:
      'A generated file belongs here, but a file, folder or link that modsmith did not write is in the way',
    cause: "A file without modsmith's header is yours, and is never overwritten.",
    example: { 'out/terraform/README.md': 'My notes.', run: 'modsmith generate --target terraform' },
    remedy: 'Move it away, or choose another --out.',
  },
  'outdated-output': {
    message: ['This file is <state>: <reason>.', 'Run `<command>`.'],
    variants: { never: ['Nothing has been generated yet in <folders>.', 'Run `<command>`.'] },
    cause: 'The output folder differs from what `generate` would write now.',
    example: { run: 'modsmith check --target terraform --github' },
    remedy: 'Run `modsmith generate`, and commit the result.',
  },
  'file-exists': {
    message: ['<file> already exists', 'Pass --force to replace it.'],
    variants: {
      folder: '<file> exists and is not a file',
      parent: '<file> cannot be made: <parent> is a file',
    },
    cause: 'The command would write where something else is, so it writes nothing.',
    example: { 'new/schemas/api.schema.json': '{}', run: 'modsmith init new' },
    remedy: 'Move what is in the way.',
  },
  'invalid-json': {
    message: 'This is not valid JSON<reason>',
    cause:
      'A Discovery document is JSON. This one may be cut short, or be an error page that was saved in its place.',
    example: { 'shop.json': '<html>', run: 'modsmith import discovery shop.json' },
    remedy: 'Download the document again.',
  },
  'unknown-schema': {
    message: 'There is no schema "<name>"',
    cause: 'A `$ref` in the Discovery document names a schema that the document does not have.',
    example: importing('{ "Gadget": { "$ref": "Gizmo" } }'),
    remedy: 'Download the whole document again, or correct the reference.',
  },
  'not-openapi': {
    message: ['This is not an OpenAPI document', 'One has the key `openapi` or `swagger` at its top.'],
    variants: {
      discovery: ['This is not an OpenAPI document', 'It looks like one for `modsmith import discovery`.'],
      version: ['Version <version> of OpenAPI is not read', 'Convert the document to 2.0, 3.0 or 3.1.'],
    },
    cause: 'The file may be an error page that was saved in its place, or one part of a document.',
    example: { 'shop.yaml': 'detail: Not found', run: 'modsmith import openapi shop.yaml' },
    remedy: 'Give the whole document, as JSON or YAML.',
  },
  'unresolved-reference': {
    message: 'Nothing is at "<reference>"',
    variants: {
      missing: 'There is no file "<reference>"',
      outside: ['"<reference>" is outside the folder of the document', 'Copy it into that folder.'],
      url: [
        '"<reference>" is a URL, and nothing is fetched',
        'Save it beside the document, and refer to that file.',
      ],
      other: 'The references cannot be followed: <reason>',
    },
    cause:
      "A `$ref` must lead to a part of the OpenAPI document, or of a file in the document's folder or below it.",
    example: {
      'shop.yaml': "openapi: 3.1.0\npaths:\n  /gadgets: { $ref: '#/components/pathItems/Gadgets' }",
      run: 'modsmith import openapi shop.yaml',
    },
    remedy: 'Correct the reference.',
  },
  'unsupported-collection': {
    message: '<collection> cannot be imported: <reason>',
    cause:
      'A resource needs methods to create and to read it, with URLs and bodies that a definition can express.',
    example: importing('{}', '{ "list": { "id": "list", "httpMethod": "GET", "path": "v1/gadgets" } }'),
    remedy: 'Leave out --resource to see which collections can be.',
  },
  'flow-list': {
    message: 'Nothing can be added to a list that is written this way',
    cause:
      'Your file is edited line by line, to keep its comments and layout. A list in [brackets] has no such lines.',
    example: {
      'products/shop/api.yaml':
        "name: Shop\nversions: [{ name: ga, base_url: 'https://shop.googleapis.com/v1/' }]\nresources: [{ name: Widget, base_url: widgets, properties: [{ name: name, type: String }] }]",
      ...importing(GADGET, METHODS),
    },
    remedy: 'Write it with a dash before each item, and try again.',
  },
  erb: {
    message: 'This ERB would have to be run to know what the file says, and ERB is never run',
    variants: { include: 'The include of <path> cannot be read, or has ERB of its own' },
    cause: 'An old Magic Modules file may hold Ruby. Plain includes are followed, but no code is run.',
    example: {
      'upstream/api.yaml': '--- !ruby/object:Api::Product\nname: <%= product_name %>\nobjects: []',
      run: 'modsmith import magic-modules upstream',
    },
    remedy: 'Replace it with the text that it stands for.',
  },
  'unused-acknowledgement': {
    severity: 'warning',
    message: 'No <rule> of <path> matches this entry',
    cause: 'A new entry in `breaking-changes.yaml` excuses no change since the base.',
    example: {
      ...ACKNOWLEDGEMENT,
      run: 'mkdir base && cp -r products base && rm base/products/breaking-changes.yaml && modsmith diff --base base',
    },
    remedy: 'Copy the rule and the path that `diff` prints, or remove the entry.',
  },
  'spent-acknowledgement': {
    severity: 'warning',
    message: 'This entry is in the base already, so it does not cover a new break',
    cause: 'An entry excuses one break. Otherwise it would excuse every later one in the same place.',
    example: {
      ...ACKNOWLEDGEMENT,
      run: 'mkdir base && cp -r products base && grep -v colour base/products/shop/api.yaml > products/shop/api.yaml && modsmith diff --base base --target terraform',
    },
    remedy: 'Add another, with its own reason.',
  },
} as const satisfies Catalogue;
