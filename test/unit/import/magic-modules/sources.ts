// Small Magic Modules products, written for these tests.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { importMagicModules } from '../../../../generator/commands/import/magic-modules/index.js';
import { loadProducts } from '../../../../generator/build/project.js';
import { scratchRoot } from '../../../support/root.js';

export const template = (folder, name) => `templates/terraform/${folder}/${name}.go.tmpl`;
export const field = (name, keys = {}) => ({ name, type: 'String', ...keys });
export const object = (name, properties, keys = {}) =>
  field(name, { type: 'NestedObject', properties, ...keys });

const NAME = field('name', { required: true, url_param_only: true });

export function widget({ properties = [], ...keys } = {}) {
  const hasName = properties.some(({ name }) => name === 'name');
  return {
    name: 'Widget',
    base_url: 'widgets',
    update_verb: 'PATCH',
    ...keys,
    properties: hasName ? properties : [NAME, ...properties],
  };
}

export const servedAt = (url) => ({ versions: [{ name: 'ga', base_url: url }] });

export const shopFiles = (resources, product = {}) => ({
  'shop/product.yaml': { name: 'Shop', ...servedAt('https://shop.googleapis.com/v1/'), ...product },
  ...Object.fromEntries(resources.map((resource) => [`shop/${resource.name}.yaml`, resource])),
});

/** Imports files that include a `shop/` folder into a new root. */
export async function importFiles(files) {
  const [from, root] = [scratchRoot(files), scratchRoot()];
  const [report] = await importMagicModules({ from, root });
  const read = (file) => readFileSync(join(root, file), 'utf8');
  const definition = load(read('products/shop/api.yaml'));
  const findings = (sort) =>
    report.findings.filter((one) => one.sort === sort).map((one) => `${one.kind} ${one.field ?? ''}`.trim());
  return {
    from,
    root,
    read,
    report,
    definition,
    resource: definition.resources.find(({ name }) => name === 'Widget'),
    product: loadProducts({ root })[0],
    gaps: findings('gap'),
    repairs: findings('repair'),
  };
}

export const importWidget = (keys, others = [], product = {}) =>
  importFiles(shopFiles([widget(keys), ...others], product));

export const OLD_FILES = {
  'shop/api.yaml': `--- !ruby/object:Api::Product
name: Corner Shop
prefix: gshop
versions:
  - !ruby/object:Api::Product::Version
    name: beta
    base_url: https://shop.googleapis.com/v1beta1/
objects:
  - !ruby/object:Api::Resource
    name: 'Widget'
    base_url: projects/{{project}}/widgets
    update_verb: :PATCH
    description: A thing for sale.
    async: !ruby/object:Api::OpAsync
      operation: !ruby/object:Api::OpAsync::Operation
        base_url: 'projects/{{project}}/operations/{{op_id}}'
        timeouts: !ruby/object:Api::Timeouts
          insert_sec: 300
      status: !ruby/object:Api::OpAsync::Status
        path: 'status'
    properties:
      - !ruby/object:Api::Type::String
        name: name
        description: Its id.
        required: false
        required: true
        input: true
      - !ruby/object:Api::Type::Array
        name: parts
        item_type: !ruby/object:Api::Type::NestedObject
          properties:
<%= indent(compile('products/shop/part.yaml'), 12) %>
      - !ruby/object:Api::Type::Array
        name: tags
        item_type: Api::Type::String
  - !ruby/object:Api::Resource
    name: 'Shelf'
    base_url: shelves
<%=
  # The template is not part of the product.
  indent(compile_file({limit: 2 * 60}, 'templates/wait.yaml.erb'), 4)
%>
    properties:
      - !ruby/object:Api::Type::String
        name: name
        required: true
`,
  'shop/part.yaml': `- !ruby/object:Api::Type::Enum
  name: finish
  description: How it looks.
  values:
    - :MATT
    - :GLOSS
  default_value: :MATT
`,
  'shop/terraform.yaml': `--- !ruby/object:Provider::Terraform::Config
overrides: !ruby/object:Provider::ResourceOverrides
  Widget: !ruby/object:Overrides::Terraform::ResourceOverride
    import_format: [
      "things/{{project}}/{{name}}"
    ]
    examples:
      - !ruby/object:Provider::Terraform::Examples
        version: <%= version_name %>
    properties:
      name: !ruby/object:Provider::Terraform::PropertyOverride
        custom_expand: 'templates/terraform/custom_expand/corner_shop_widget_name.erb'
        custom_flatten: 'templates/terraform/custom_flatten/name_from_self_link.erb'
      parts.finish: !ruby/object:Overrides::Terraform::PropertyOverride
        description: '{{description}} Gloss costs more.'
      colour: !ruby/object:Overrides::Terraform::PropertyOverride
        exclude: true
  Shelf: !ruby/object:Overrides::Terraform::ResourceOverride
    exclude: true
files: !ruby/object:Provider::Config::Files
  compile:
<%= lines(indent(compile('provider/terraform/product~compile.yaml'), 4)) -%>`,
  'shop/ansible.yaml': `--- !ruby/object:Provider::Ansible::Config
overrides: !ruby/object:Overrides::ResourceOverrides
  Widget: !ruby/object:Overrides::Ansible::ResourceOverride
    provider_helpers: ['products/shop/helpers/widget.py']
    properties:
      tags: !ruby/object:Overrides::Ansible::PropertyOverride
        exclude: true
`,
};
