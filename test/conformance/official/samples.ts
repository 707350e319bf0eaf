// Makes one-resource cases of the samples in a checkout of Magic Modules, for the types that the corpus lacks.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { load } from 'js-yaml';
import { InputError } from '../../../generator/compiler/diagnostics/diagnostic.js';
import { snakeCase } from '../../../generator/compiler/model/names.js';
import { loadParser } from '../../../generator/formats/hcl/parse.js';
import { attributeNamed, contains, labelsOf, literalKey } from '../../../generator/formats/hcl/syntax.js';
import { cached } from './cache.js';
import { evaluate, objectOf } from './cases.js';
import { ASSIGNED_ID } from './echo.js';
import { mapValues } from './values.js';

/** Raise this when the cases that a sample gives change. */
const FORMAT = 1;
const ACCOUNT = 'my-account@my-project.iam.gserviceaccount.com';
const AMBIENT = {
  project: 'my-project',
  region: 'us-central1',
  location: 'us-central1',
  zone: 'us-central1-a',
};
const MADE_UP = {
  ...AMBIENT,
  project_id: 'my-project',
  number: '123456789012',
  email: ACCOUNT,
  member: `serviceAccount:${ACCOUNT}`,
};
const FROM_ENVIRONMENT = [
  [/PROJECT_NUMBER/, MADE_UP.number],
  [/PROJECT/, AMBIENT.project],
  [/REGION/, AMBIENT.region],
  [/SERVICE_ACCT/, ACCOUNT],
  [/BILLING/, '000000-000000-000000'],
  [/DOMAIN/, 'example.com'],
  [/./, '123456789'],
];
/** Common types that Magic Modules writes by hand. */
const ID_FORMATS = {
  google_project: 'projects/{{project_id}}',
  google_folder: 'folders/{{folder_id}}',
  google_service_account: `projects/{{project}}/serviceAccounts/${ACCOUNT}`,
};

/** What the judge needs of each resource file, read without our importer. */
function readResources(folder) {
  const read = (file) =>
    load(readFileSync(join(folder, file), 'utf8').replace(/!ruby\/\S+/g, ''), { json: true });
  const product = read('product.yaml');
  const files = readdirSync(folder).filter((file) => file.endsWith('.yaml') && file !== 'product.yaml');
  return files.map(read).map((resource) => ({
    product: basename(folder),
    type:
      resource.legacy_name ??
      `google_${product.legacy_name ?? snakeCase(product.name)}_${snakeCase(resource.name)}`,
    idFormat: resource.id_format ?? resource.self_link ?? `${resource.base_url}/{{name}}`,
    isNamedByPath: resource.properties?.some(
      ({ name, output, custom_flatten }) => name === 'name' && output && !custom_flatten,
    ),
    listedIn: resource.nested_query?.keys.at(-1),
    samples: (resource.samples ?? []).map((sample) => ({
      id: sample.primary_resource_id,
      ...sample.steps[0],
    })),
  }));
}

export const resourcesIn = (folders) =>
  cached(['resources', FORMAT, folders], () =>
    folders.filter((folder) => existsSync(join(folder, 'product.yaml'))).flatMap(readResources),
  );

function rendered(template, { id, vars, resource_id_vars: names, test_env_vars: environment = {} }) {
  const plain = template
    .replace(/%\{(\w+)\}/g, (_, name) => MADE_UP[name] ?? 'x')
    .replace(/\bfile(base64)?\("[^"]*"\)/g, '"Y29udGVudHM="');
  return plain.replace(/\{\{ *(?:index )?\$?\.(\w+)(?: "|\.)?([\w-]*)"? *\}\}/g, (_, kind, key) => {
    if (kind === 'PrimaryResourceId') return id;
    const variable = environment[key];
    return variable
      ? FROM_ENVIRONMENT.find(([name]) => name.test(variable))[1]
      : (names?.[key] ?? vars?.[key] ?? key);
  });
}

/** Gives the text of an expression, in which each reference to another resource is a likely value. */
function withoutReferences(file, sources) {
  const attribute = (block, name, depth) => {
    const written = block && attributeNamed(block, name);
    if (written && depth < 8) return `(${textOf(written.value, depth + 1)}\n)`;
    return JSON.stringify(MADE_UP[name] ?? ASSIGNED_ID);
  };
  const referenced = ({ root, steps }, depth) => {
    const keys = [root, ...steps.map(literalKey)].slice(root === 'data' ? 1 : 0);
    const [type, name] = [keys[0], keys.at(-1)];
    const block = file.items.find((item) => item.kind === 'block' && labelsOf(item) === `${type}.${keys[1]}`);
    const { idFormat, isNamedByPath } = sources[type] ?? {};
    const isWholeName = name === 'name' && isNamedByPath && !/^organizations\/[^/]+$/.test(idFormat);
    if (!idFormat || !(name === 'id' || name === 'self_link' || isWholeName))
      return attribute(block, name, depth);
    const path = idFormat
      .split('?')[0]
      .replace(/\{\{%?(\w+)\}\}/g, (_, part) => `\${${attribute(block, snakeCase(part), depth)}}`);
    return `"${name === 'self_link' ? 'https://www.googleapis.com/compute/v1/' : ''}${path}"`;
  };
  const isLocal = ({ root }) =>
    file.loops.some(({ keyName, valueName }) => [keyName, valueName].includes(root));
  function textOf(span, depth = 0) {
    let [text, end] = ['', span.start];
    for (const one of file.traversals.toSorted((a, b) => a.start - b.start)) {
      if (!contains(span, one) || one.start < end || isLocal(one)) continue;
      [text, end] = [text + file.text.slice(end, one.start) + referenced(one, depth), one.end];
    }
    return text + file.text.slice(end, span.end);
  }
  return textOf;
}

async function makeCases(root, resources) {
  const parse = await loadParser();
  const sources = {
    ...mapValues(ID_FORMATS, (idFormat) => ({ idFormat })),
    ...Object.fromEntries(resources.map((one) => [one.type, one])),
  };
  const cases = resources.flatMap(({ product, type, samples }) =>
    samples.slice(0, 4).flatMap((sample) => {
      const path = join(
        root,
        sample.config_path ?? `templates/terraform/samples/services/${product}/${sample.name}.tf.tmpl`,
      );
      if (!existsSync(path)) return [];
      try {
        const file = parse(path, rendered(readFileSync(path, 'utf8'), sample));
        const blocks = file.items.filter((item) => item.name === 'resource' && item.labels[0].text === type);
        const block = blocks.find(({ labels }) => labels[1].text === sample.id) ?? blocks[0];
        if (!block) return [];
        const own = { items: block.items.filter(({ name }) => !/^(provider|count|for_each)$/.test(name)) };
        const expression = objectOf(own, withoutReferences(file, sources));
        return [{ name: `${type.slice('google_'.length)}/${sample.name}`, type, expression }];
      } catch (cause) {
        if (cause instanceof InputError) return [];
        throw cause;
      }
    }),
  );
  const values = await evaluate(cases.map(({ expression }) => expression));
  return cases
    .map(({ name, type }, index) => ({ name, type, values: values[index] }))
    .filter((one) => one.values);
}

/** `root` is the folder that holds `products` and `templates`. */
export const sampleCases = (root, resources) =>
  existsSync(join(root, 'templates'))
    ? cached(['samples', FORMAT, root, resources], () => makeCases(root, resources))
    : [];
