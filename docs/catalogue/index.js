// A target that writes a JSON Schema for each resource's configuration, and an index of them.
import { headerLines } from 'modsmith/target';

const TYPES = { string: 'string', json: 'string', integer: 'integer', double: 'number', boolean: 'boolean' };

function objectOf(fields = []) {
  const inputs = fields.filter((field) => !field.output && !field.hidden);
  const nameOf = (field) => field.rename ?? field.name;
  const schemaFor = (field) => ({
    description: field.description || undefined,
    ...schemaOf(field),
    default: field.defaultValue,
  });
  return {
    type: 'object',
    properties: Object.fromEntries(inputs.map((field) => [nameOf(field), schemaFor(field)])),
    required: inputs.filter((field) => field.required).map(nameOf),
    additionalProperties: false,
  };
}

function schemaOf({ kind, fields, item = { kind: 'string' }, enumValues, minItems, maxItems }) {
  if (kind === 'object') return objectOf(fields);
  if (kind === 'list') return { type: 'array', items: schemaOf(item), minItems, maxItems };
  if (kind === 'map') return { type: 'object', additionalProperties: schemaOf(item) };
  return { type: TYPES[kind], enum: enumValues };
}

/** @type {import('modsmith/target').OwnTarget<string[]>} */
export default {
  renderProduct(product) {
    const files = {};
    for (const resource of product.resources) {
      const name = resource.rename ?? resource.name;
      const schema = {
        $schema: 'http://json-schema.org/draft-07/schema#',
        $comment: headerLines(product.file).join(' '),
        title: `${product.name}.${name}`,
        description: resource.description,
        ...objectOf(resource.fields),
      };
      files[`${product.id}/${name}.json`] = `${JSON.stringify(schema, null, 2)}\n`;
    }
    return { files, summary: Object.keys(files) };
  },

  renderPackage(summaries, { settings }) {
    const index = {
      $comment: headerLines('products/').join(' '),
      version: settings.version,
      schemas: summaries.flat(),
    };
    return { 'index.json': `${JSON.stringify(index, null, 2)}\n` };
  },
};
