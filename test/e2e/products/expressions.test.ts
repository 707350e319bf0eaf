// Expressions in the real tools: conversions, computed defaults, rules, replacement and secrets.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { generate } from '../../../generator/build/generate.js';
import { loadProject } from '../../../generator/build/project.js';
import { startEmulator } from '../../../generator/emulator/index.js';
import { targetNamed } from '../../../generator/targets/registry.js';
import { describeWith } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';

const DEFINITION = `
name: Shop
versions: [{ name: ga, base_url: 'https://shop.googleapis.com/v1/' }]
resources:
  - name: Widget
    base_url: projects/{{project}}/widgets
    create_url: projects/{{project}}/widgets?widgetId={{name}}
    update_verb: PATCH
    update_mask: true
    properties:
      - { name: name, type: String, required: true, url_param_only: true }
      - name: ttlHours
        type: Integer
        api_name: ttl
        expand: string(self * 3600) + "s"
        flatten: int(self.replace("s", "")) / 3600
      - { name: sizeGb, type: Integer }
      - { name: title, type: String, default_from: 'self.name + " of " + string(self.sizeGb) + " GB"' }
      - { name: shards, type: Integer, replace_when: self < oldSelf }
      - name: containers
        type: Array
        item_type: { type: NestedObject, properties: [{ name: image, type: String }, { name: port, type: Integer }] }
    rules:
      - name: one_port
        assert: self.containers.filter(c, has(c.port)).size() <= 1
        message: Only one container may have a port.
      - name: grows_only
        assert: self.sizeGb >= oldSelf.sizeGb
        message: A disk cannot shrink.
`;
const WIDGET = {
  name: 'one',
  ttlHours: 2,
  sizeGb: 10,
  shards: 2,
  containers: [{ image: 'a', port: 80 }, { image: 'b' }],
};

for (const name of ['terraform', 'pulumi', 'ansible']) {
  const target = targetNamed(name);
  describeWith(target.tools, `expressions in ${name}`, () => {
    let emulator, stack, installation, view;

    beforeAll(async () => {
      const root = scratchRoot({ 'products/shop/api.yaml': DEFINITION });
      await generate({ root, targets: [name], cache: false });
      [view] = loadProject({ root, targets: [name] }).views;
      const folders = { packageFolder: join(root, 'out', name), workFolder: scratchRoot() };
      installation = await (await target.loadDriver()).install({ view, ...folders, progress: () => {} });
      emulator = await startEmulator({ root });
    });
    afterAll(() => emulator?.close());
    beforeEach(() => {
      emulator.reset();
      stack = installation.openStack(scratchRoot(), emulator.environment);
    });

    /** Gives the writes of one run, and its error if it has one. */
    async function apply(changes) {
      const [product] = view.products;
      emulator.requests.length = 0;
      const item = {
        key: 'widget',
        product,
        resource: product.resources[0],
        values: { ...WIDGET, ...changes },
      };
      const error = await stack.apply([item]).then(
        () => undefined,
        ({ message }) => message.replace(/[\s│\\]+/g, ' '),
      );
      return { error, writes: emulator.requests.filter(({ method }) => method !== 'GET') };
    }
    const refused = (text) => ({ error: expect.stringContaining(text), writes: [] });

    it('sends what they compute, is quiet the second time, and stops at a broken rule', async () => {
      expect(await apply({ containers: [{ port: 80 }, { port: 81 }] })).toEqual(
        refused('Only one container may have a port.'),
      );
      expect(await apply({})).toMatchObject({
        error: undefined,
        writes: [{ body: { ttl: '7200s', title: 'one of 10 GB' } }],
      });
      expect(await apply({})).toEqual({ writes: [] });
      expect(await apply({ sizeGb: 5 })).toEqual(refused('A disk cannot shrink.'));

      await apply({ ttlHours: 3, sizeGb: 20, shards: 3 });
      // Ansible keeps every field that a task omits.
      const title = name === 'ansible' ? 'one of 10 GB' : 'one of 20 GB';
      expect(emulator.stored()).toMatchObject([{ body: { ttl: '10800s', sizeGb: 20, shards: 3, title } }]);

      const shrunk = await apply({ sizeGb: 20, shards: 1 });
      if (name === 'ansible') expect(shrunk).toEqual(refused('shards cannot be changed'));
      else expect(shrunk.writes.map(({ method }) => method)).toEqual(['DELETE', 'POST']);
    });
  });
}

it('Deployment Manager leaves such a resource out, and says why', async () => {
  const root = scratchRoot({ 'products/shop/api.yaml': DEFINITION });
  await generate({ root, targets: ['deploymentmanager'], cache: false });
  expect(readFileSync(join(root, 'out/deploymentmanager/README.md'), 'utf8')).toContain(
    'Shop.Widget has no template, because an expression expands ttlHours.',
  );
});
