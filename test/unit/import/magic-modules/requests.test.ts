// Hooks and parameters that become `requests`.
import { expect, test } from 'vitest';
import { field, importWidget, template } from './sources.js';

const code = (slot, name) => ({ custom_code: { [slot]: template(slot, name) } });

test('an encoder that wraps the body serves creates and updates', async () => {
  const { resource, gaps } = await importWidget(code('encoder', 'wrap_object'));
  const wrapped = { body: '{"widget": body}' };
  expect([resource.requests, gaps]).toEqual([{ create: wrapped, update: wrapped }, []]);
});

test('a hook that names a field which the resource lacks stays a gap', async () => {
  const { resource, gaps } = await importWidget(code('encoder', 'wrap_object_with_template_id'));
  expect([resource.requests, gaps]).toEqual([undefined, ['encoder']]);
});

test('a forced delete is a value of the deletion policy, and not its default', async () => {
  const { resource } = await importWidget(code('pre_delete', 'dataform_repository'));
  expect(resource.requests.delete.query).toEqual({ force: 'self.deletionPolicy == "FORCE" ? "true" : ""' });
  expect(resource.virtual_fields).toMatchObject([
    { enum_values: ['DELETE', 'PREVENT', 'ABANDON', 'FORCE'], default_value: 'DELETE' },
  ]);
});

test("a parameter of a create's query replaces nothing, unless it is immutable", async () => {
  const option = { type: 'Boolean', url_param_only: true };
  const { resource } = await importWidget({
    create_url: 'widgets?widgetId={{name}}&quick={{quick}}&deep={{deep}}',
    parameters: [field('quick', option), field('deep', { ...option, immutable: true })],
  });
  expect(resource).toMatchObject({
    create_url: 'widgets?widgetId={{name}}&deep={{deep}}',
    requests: { create: { query: { quick: 'self.quick' } } },
    virtual_fields: [{ name: 'quick' }],
  });
});
