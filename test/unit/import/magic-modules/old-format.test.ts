import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { expect, it } from 'vitest';
import { importMagicModules } from '../../../../generator/commands/import/magic-modules/index.js';
import { render } from '../../../../generator/build/render.js';
import { scratchRoot } from '../../../support/root.js';
import { importFiles, OLD_FILES } from './sources.js';

const edited = (file, from, to) => ({ ...OLD_FILES, [file]: OLD_FILES[file].replace(from, () => to) });

async function refusal(files) {
  const root = scratchRoot();
  const failure = await importMagicModules({ from: scratchRoot(files), root }).catch((cause) => cause);
  expect(readdirSync(root)).toEqual([]);
  const [{ code, location, message, sourceLine }] = failure.diagnostics;
  return {
    code,
    place: `${location.file.split('/').at(-1)}:${location.line}:${location.column}`,
    message,
    sourceLine,
  };
}

it("reads tags, symbols and includes, and merges Terraform's overrides", async () => {
  const { definition, resource, repairs } = await importFiles(OLD_FILES);
  expect(definition).toMatchObject({ name: 'CornerShop', display_name: 'Corner Shop' });
  expect(resource).toMatchObject({
    update_verb: 'PATCH',
    import_format: ['things/{{project}}/{{name}}'],
    async: { operation: { base_url: 'projects/{{project}}/operations/{{op_id}}', style: 'status' } },
    timeouts: { insert_minutes: 5 },
  });
  const finish = { name: 'finish', type: 'Enum', enum_values: ['MATT', 'GLOSS'], default_value: 'MATT' };
  expect(resource.properties).toEqual([
    {
      name: 'name',
      type: 'String',
      description: 'Its id.',
      required: true,
      immutable: true,
      name_format: 'full',
    },
    {
      name: 'parts',
      type: 'Array',
      item_type: {
        type: 'NestedObject',
        properties: [{ ...finish, description: 'How it looks. Gloss costs more.' }],
      },
    },
    { name: 'tags', type: 'Array', item_type: 'String' },
  ]);
  expect(repairs).toEqual(['duplicate_key', 'unknown_override colour']);
});

it("keeps each tool's exclusions its own, and records what it cannot read", async () => {
  const { read, definition } = await importFiles(OLD_FILES);
  expect(load(read('overrides/shop/terraform.yaml'))).toEqual({ resources: { Shelf: { exclude: true } } });
  expect(load(read('overrides/shop/ansible.yaml'))).toEqual({
    resources: { Widget: { properties: { tags: { exclude: true } } } },
  });
  expect(definition.resources.map(({ incomplete }) => incomplete)).toEqual([
    [{ kind: 'ansible.provider_helpers', detail: 'products/shop/helpers/widget.py' }],
    [{ kind: 'erb_include', detail: 'templates/wait.yaml.erb' }],
  ]);
});

it('refuses other ERB where it stands, and runs none of it', async () => {
  const marker = join(scratchRoot(), 'ran');
  const files = edited('shop/api.yaml', 'A thing for sale.', `<%= system('touch ${marker}') %>`);
  expect(await refusal(files)).toMatchObject({ code: 'erb', place: 'api.yaml:13:18' });
  expect(existsSync(marker)).toBe(false);
});

it("includes no file from outside the product's folder", async () => {
  const files = {
    ...edited('shop/api.yaml', 'shop/part.yaml', 'shop/../part.yaml'),
    'part.yaml': OLD_FILES['shop/part.yaml'],
  };
  const { gaps, read } = await importFiles(files);
  expect(gaps).toContain('erb_include');
  expect(read('products/shop/api.yaml')).not.toContain('MATT');
});

it('places an error in the included file, and after it in the including one', async () => {
  expect(await refusal(edited('shop/part.yaml', 'default_value: :MATT', 'required: maybe'))).toMatchObject({
    code: 'wrong-type',
    place: 'part.yaml:7:13',
    sourceLine: '  required: maybe',
  });
  expect(await refusal(edited('shop/api.yaml', '    base_url: shelves\n', ''))).toMatchObject({
    place: 'api.yaml:37:5',
    message: 'The resource "Shelf" has no "base_url" and no "self_link"',
  });
});

it('names a syntax error, rather than advising an import', async () => {
  const { code, place } = await refusal(edited('shop/api.yaml', '    update_verb', '\tupdate_verb'));
  expect([code, place]).toEqual(['tab-indent', 'api.yaml:12:1']);
});

it('is what validate advises importing', async () => {
  const root = scratchRoot({ 'products/shop/api.yaml': OLD_FILES['shop/api.yaml'] });
  const { diagnostics } = await render({ root }, true);
  expect(diagnostics.map(({ suggestion }) => suggestion)).toEqual([
    expect.stringContaining('import magic-modules'),
  ]);
});
