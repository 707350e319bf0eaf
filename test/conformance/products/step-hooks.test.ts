// The hooks after create and before delete in the real tools: those of docs/how-to/hooks.md, and those that `scaffold` writes.
import { join } from 'node:path';
import { load } from 'js-yaml';
import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { generate } from '../../../generator/build/generate.js';
import { loadProject } from '../../../generator/build/project.js';
import { scaffold } from '../../../generator/commands/scaffold/index.js';
import { startEmulator } from '../../../generator/emulator/index.js';
import { targetNamed } from '../../../generator/targets/registry.js';
import { describeWith } from '../../support/needs.js';
import { scratchRoot, shippedFile, widgetProduct } from '../../support/root.js';

const shown = (language) =>
  [...shippedFile('docs/how-to/hooks.md').matchAll(new RegExp(`\`{3}${language}\n([^]*?)\`{3}`, 'g'))].at(
    -1,
  )[1];

const field = (name, type = 'String', more = {}) => ({ name, type, ...more });
function resource(name, more) {
  const base_url = `projects/{{project}}/${name.toLowerCase()}s`;
  const create_url = `${base_url}?${name.toLowerCase()}Id={{name}}`;
  return widgetProduct({ name, base_url, create_url, ...more }).resources[0];
}
const SHOP = widgetProduct(
  {},
  {
    resources: [
      resource('Widget', { properties: [field('colour'), field('password', 'String', { sensitive: true })] }),
      resource('Tag', { properties: [field('text')] }),
      resource('Relay', {
        async: {},
        update_mask: true,
        properties: [field('note', 'String', { default_from_api: true })],
        virtual_fields: [
          field('path', 'String', { default_value: 'projects/{{project}}/relays/{{name}}?updateMask=note' }),
        ],
      }),
      resource('Gizmo', {
        properties: [field('size', 'Integer'), field('parts', 'Array', { item_type: { type: 'String' } })],
      }),
    ],
  },
);

/** A relay's hook patches the path in its values, and waits. */
const LANGUAGES = {
  terraform: [
    'go',
    'go',
    `package hooks
import "modsmith/hook"
func relay(_ any, ctx hook.StepContext) error {
	var result struct{ Note string }
	call := hook.Call{Method: "PATCH", Path: ctx.Values["path"].(string), Body: map[string]string{"note": "n"}, Wait: true}
	if err := ctx.Client.Send(call, &result); err != nil || result.Note == "n" {
		return err
	}
	panic("no result")
}`,
  ],
  pulumi: [
    'ts',
    'ts',
    `import type { StepContext } from 'modsmith/pulumi';
export async function relay(_relay: unknown, { client, values }: StepContext) {
  const { note } = await client.send({ method: 'PATCH', path: String(values.path), body: { note: 'n' }, wait: true });
  if (note !== 'n') throw new Error('no result');
}`,
  ],
  ansible: [
    'py',
    'python',
    `def relay(relay, context):
    assert context["client"].send("PATCH", context["values"]["path"], {"note": "n"}, wait=True)["note"] == "n"`,
  ],
};
const SCAFFOLDED = ['post_create', 'pre_delete', 'encoder', 'decoder']
  .map((hook) => [hook, 'shop.Gizmo'])
  .concat([
    ['custom_expand', 'shop.Gizmo.size'],
    ['custom_flatten', 'shop.Gizmo.parts'],
  ]);

for (const [name, [extension, language, relay]] of Object.entries(LANGUAGES)) {
  const target = targetNamed(name);
  describeWith(target.tools, `step hooks in ${name}`, () => {
    let emulator, stack, installation, view;

    beforeAll(async () => {
      const tag = (hook) => ({
        file: `tag.${extension}`,
        function: name === 'ansible' ? `${hook}_tag` : `${hook}Tag`,
      });
      const cases = load(shown('yaml'));
      cases.resources.Widget.post_create.push({
        name: 'wrong on purpose',
        input: { colour: 'red' },
        calls: [],
      });
      const root = scratchRoot({
        'products/shop/api.yaml': SHOP,
        [`overrides/shop/${name}.yaml`]: {
          resources: {
            Widget: { post_create: tag('add'), pre_delete: tag('remove') },
            Relay: { post_create: { file: `relay.${extension}`, function: 'relay' } },
          },
        },
        'overrides/shop/cases.yaml': cases,
        [`overrides/shop/tag.${extension}`]: shown(language),
        [`overrides/shop/relay.${extension}`]: relay,
      });
      for (const [hook, where] of SCAFFOLDED) scaffold({ root, hook, where, targets: [name] });
      await generate({ root, targets: [name], cache: false });
      [view] = loadProject({ root, targets: [name] }).views;
      const folders = { packageFolder: join(root, 'out', name), workFolder: scratchRoot() };
      installation = await (await target.loadDriver()).install({ view, ...folders, progress: () => {} });
      emulator = await startEmulator({ root, requireToken: true });
    });
    afterAll(() => emulator?.close());
    beforeEach(() => {
      emulator.reset();
      stack = installation.openStack(scratchRoot(), emulator.environment);
    });

    /** Gives the writes of one run, and its error if it has one. */
    async function run(action, kind, values) {
      const [product] = view.products;
      const resource = product.resources.find((each) => each.name === kind);
      emulator.requests.length = 0;
      const error = await stack[action]([
        { key: 'one', product, resource, values: { name: 'one', ...values } },
      ]).then(
        () => undefined,
        ({ message }) => message.replace(/[\s│\\]+/g, ' '),
      );
      const writes = emulator.requests
        .filter(({ method }) => method !== 'GET')
        .map(({ method, path, status }) => `${method} ${path.split('/')[4]} ${status}`);
      return { error, writes };
    }
    const WIDGET = { colour: 'red', password: 'hunter2-hunter2' };
    const stored = () => emulator.stored().map(({ resource }) => resource);

    it('makes a second call after the create, and one before the delete', async () => {
      emulator.inject({ path: '/tags', status: 429 });
      expect(await run('apply', 'Widget', WIDGET)).toEqual({
        writes: ['POST widgets 200', 'POST tags 429', 'POST tags 200'],
      });
      expect(emulator.stored({ resource: 'Tag' })).toMatchObject([{ body: { text: 'A red widget' } }]);
      expect(await run('apply', 'Widget', WIDGET)).toEqual({ writes: [] });

      emulator.inject({ path: '/tags', status: 403 });
      expect(await run('destroy', 'Widget', WIDGET)).toEqual({
        error: expect.stringContaining('one stays, because its pre_delete hook failed'),
        writes: ['DELETE tags 403'],
      });
      expect(await run('destroy', 'Widget', WIDGET)).toEqual({
        writes: ['DELETE tags 200', 'DELETE widgets 200'],
      });
    });

    it('keeps the resource when the hook fails, and repeats no POST that may have arrived', async () => {
      emulator.inject({ path: '/tags', status: 503, message: `Cannot use ${WIDGET.password} now` });
      const { error, writes } = await run('apply', 'Widget', WIDGET);
      expect(writes).toEqual(['POST widgets 200', 'POST tags 503']);
      expect(error).toMatch(/widgets\/one was created, but its post_create hook failed.*Cannot use \S+ now/);
      expect(error).not.toContain(`Cannot use ${WIDGET.password}`);
      expect(stored()).toEqual(['Widget']);

      const mending = {
        terraform: ['DELETE tags 404', 'DELETE widgets 200', 'POST widgets 200', 'POST tags 200'],
        pulumi: ['POST tags 200'],
        ansible: [],
      };
      expect(await run('apply', 'Widget', WIDGET)).toEqual({ writes: mending[name] });
      expect(await run('apply', 'Widget', WIDGET)).toEqual({ writes: [] });
    });

    it('waits for an operation', async () => {
      expect(await run('apply', 'Relay')).toEqual({ writes: ['POST relays 200', 'PATCH relays 200'] });
      expect(emulator.stored()).toMatchObject([{ body: { note: 'n' } }]);
    });

    it('sends nothing outside the endpoint', async () => {
      expect(await run('apply', 'Relay', { path: `${emulator.url}/elsewhere` })).toEqual({
        error: expect.stringContaining('so nothing is sent to it'),
        writes: ['POST relays 200'],
      });
    });

    it('runs the shared cases, and the scaffolded hooks pass theirs', async () => {
      const results = await installation.runHookCases();
      expect(results).toHaveLength(4 + SCAFFOLDED.length);
      expect(results.filter(({ failure }) => failure)).toMatchObject([
        { index: 1, use: { kind: 'post_create' }, failure: expect.stringContaining('expected the calls []') },
      ]);
    });
  });
}
