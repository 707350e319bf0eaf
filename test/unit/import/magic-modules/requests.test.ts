// Hooks and parameters that become `requests`.
import { expect, test } from 'vitest';
import { field, importWidget, template } from './sources.js';

const code = (slot, name) => ({ custom_code: { [slot]: template(slot, name) } });

test('an encoder that wraps the body serves creates and updates', async () => {
  const { resource, gaps } = await importWidget(code('encoder', 'wrap_object'));
  const wrapped = { body: '{"widget": body}' };
  expect([resource.requests, gaps]).toEqual([{ create: wrapped, update: wrapped }, []]);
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
