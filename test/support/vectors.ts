// Compiles test/vectors/*.yaml into the flat list that every runtime's tests read. See the README there.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump, load } from 'js-yaml';
import { InputError, hasErrors } from '../../generator/compiler/diagnostics/diagnostic.js';
import { PACKAGE_ROOT } from '../../generator/installation.js';
import { parseDocument } from '../../generator/compiler/load/document.js';
import { YAML_SCHEMA } from '../../generator/compiler/load/yaml.js';
import { isObject, jsonText } from '../../generator/core/index.js';
import { atVersion } from '../../generator/compiler/model/narrow.js';
import { toSpec } from '../../generator/compiler/model/spec.js';
import { productFromDefinition } from '../../generator/build/load-product.js';
import { apiSchema } from '../../generator/compiler/keys/api.js';
import { withStandIns } from '../../generator/targets/kit/stand-ins.js';
import { portable } from './expressions.js';

const FOLDER = join(PACKAGE_ROOT, 'test/vectors');
const NAME = { name: 'name', type: 'String', required: true, url_param_only: true };

/** Text such as `9007199254740993n` stands for an integer that YAML would round. */
function withLargeIntegers(value) {
  if (Array.isArray(value)) return value.map(withLargeIntegers);
  if (isObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withLargeIntegers(item)]));
  return /^-?\d+n$/.test(value) ? BigInt(value.slice(0, -1)) : value;
}

export function specOf(label, { properties = [], conventions = 'google', ...resource }, version = 'beta') {
  const hasName = properties.some((field) => field.name === 'name');
  const definition = {
    name: 'Shop',
    conventions,
    versions: [{ name: 'ga', base_url: 'https://shop.googleapis.com/v1/' }],
    resources: [
      {
        name: 'Widget',
        base_url: 'widgets',
        update_verb: 'PATCH',
        ...resource,
        properties: hasName ? properties : [NAME, ...properties],
      },
    ],
  };
  const diagnostics = [];
  const parsed = parseDocument(label, dump(definition, { noRefs: true }), apiSchema, diagnostics);
  const product = parsed && productFromDefinition('shop', parsed, diagnostics);
  if (hasErrors(diagnostics)) throw new InputError(diagnostics);
  return toSpec(
    product,
    withStandIns(atVersion(product, version).resources[0], ({ name }) => name),
  );
}

function expandCase(label, spec, { name, omitted = ['reset', 'keep'], ...vector }) {
  return [omitted].flat().map((mode) => {
    const { previous, config, ...rest } = vector;
    const named = (values) =>
      spec.fields.some((field) => field.name === 'name' && !field.output) ? { name: 'w', ...values } : values;
    return {
      name: `${label}: ${name} (${mode})`,
      spec,
      omitted: mode,
      defaults: { project: 'p', region: 'r1' },
      ...rest,
      ...(config && { config: named(config) }),
      // Ansible keeps no state, so it has an earlier configuration only in cases written for it alone.
      ...(previous && (mode === 'reset' || omitted === 'keep') && { previous: named(previous) }),
    };
  });
}

export function loadVectors() {
  const files = readdirSync(FOLDER)
    .filter((name) => name.endsWith('.yaml'))
    .sort();
  return files.flatMap((file) =>
    load(readFileSync(join(FOLDER, file), 'utf8'), { schema: YAML_SCHEMA }).flatMap(
      ({ about, resource, version, cases }) => {
        const label = `${file.replace('.yaml', '')}: ${about}`;
        const spec = specOf(label, resource, version);
        return cases.flatMap((vector) => expandCase(label, spec, withLargeIntegers(vector)));
      },
    ),
  );
}

/** Writes the list as JSON, and returns the environment that points the Go and Python tests at it. */
export function writeVectors(folder) {
  const path = join(folder, 'vectors.json');
  writeFileSync(path, jsonText(portable(loadVectors())));
  return { MODSMITH_VECTORS: path };
}
