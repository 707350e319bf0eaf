// A product's definition: its `api.yaml`, with the resources that have files of their own beside it.
import { posix } from 'node:path';
import { diagnostic, startOf, type Diagnostic } from '../diagnostics/diagnostic.js';
import { locate, wasWritten } from '../diagnostics/positions.js';
import { apiSchema, type ApiDefinition } from '../keys/api.js';
import type { ResourceDefinition } from '../keys/resource.js';
import { loadDocument, parseDocument } from './document.js';
import { findYaml, resourceFiles } from './layout.js';

const { properties, required = [], definitions } = apiSchema as typeof apiSchema & { definitions: object };

export const apiFileSchema: object = {
  ...apiSchema,
  required: required.filter((key) => key !== 'resources'),
};

export const resourceFileSchema: object = {
  ...properties.resources.items,
  description: 'One resource in a file of its own: `products/<product>/<Resource>.yaml`.',
  definitions,
};

/** `edits` are texts, by path from the root, to read in place of those files or beside them. Undefined hides a file. */
export function loadDefinition(
  root: string,
  id: string,
  diagnostics: Diagnostic[],
  edits: ReadonlyMap<string, string | undefined> = new Map(),
): ApiDefinition | undefined {
  const load = <T>(file: string, schema: object, outer?: object) => {
    const text = edits.get(file);
    return text === undefined
      ? loadDocument<T>(root, file, schema, diagnostics, outer)
      : parseDocument<T>(file, text, schema, diagnostics, outer);
  };
  const usual = `products/${id}/api.yaml`;
  const apiFile = findYaml(root, `products/${id}/api`, diagnostics) ?? (edits.has(usual) ? usual : undefined);
  if (!apiFile) {
    const isUnconverted = findYaml(root, `products/${id}/product`, []) !== undefined;
    diagnostics.push(
      diagnostic(isUnconverted ? 'missing-file/unconverted' : 'missing-file/product', startOf(usual), { id }),
    );
    return undefined;
  }
  const product = load<Omit<ApiDefinition, 'resources'> & Partial<ApiDefinition>>(apiFile, apiFileSchema);
  const isHidden = (file: string) => edits.has(file) && edits.get(file) === undefined;
  const files = new Set(
    [...resourceFiles(root, id), ...edits.keys()].filter((file) => file !== apiFile && !isHidden(file)),
  );
  const resources = [...files].flatMap((file) => {
    const resource = load<ResourceDefinition>(file, resourceFileSchema, product);
    if (resource && resource.name !== posix.parse(file).name) {
      const values = { name: resource.name, home: `products/${id}/${resource.name}.yaml` };
      diagnostics.push(diagnostic('misnamed-file', locate(resource, 'name'), values));
    }
    return resource ?? [];
  });
  // Without one of its resources, all that refers to that one would be reported too.
  if (!product || resources.length < files.size) return undefined;
  if (files.size === 0 && !wasWritten(product, 'resources'))
    diagnostics.push(diagnostic('missing-key/resources', locate(product)));
  return Object.assign(product, { resources: [...(product.resources ?? []), ...resources] });
}
