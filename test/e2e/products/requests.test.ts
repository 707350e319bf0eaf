// `requests` in the real tools: envelopes, a query, headers, a URL from a field, and a secret among them.
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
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
    update_verb: PATCH
    update_mask: true
    requests:
      all:
        headers: { X-Shop-Key: '"key " + self.password' }
      create:
        body: '{"widget": body, "widgetId": self.name}'
        reply: reply.data
      read:
        reply: reply.data
      update:
        url: self.selfLink
        body: '{"widget": body, "paths": mask}'
        reply: reply.data
      delete:
        query: { force: self.force }
    parameters: [{ name: name, type: String, required: true }]
    virtual_fields:
      - { name: force, type: Boolean }
      - { name: password, type: String, sensitive: true }
    properties:
      - { name: colour, type: String }
      - { name: size, type: Integer }
      - { name: selfLink, type: String, output: true }
`;
const WIDGET = { name: 'one', colour: 'red', size: 3, force: true, password: 'open-sesame' };

for (const name of ['terraform', 'pulumi', 'ansible']) {
  const target = targetNamed(name);
  describeWith(target.tools, `requests in ${name}`, () => {
    let emulator, stack, product;

    beforeAll(async () => {
      const root = scratchRoot({ 'products/shop/api.yaml': DEFINITION });
      await generate({ root, targets: [name], cache: false });
      const [view] = loadProject({ root, targets: [name] }).views;
      [product] = view.products;
      const folders = { packageFolder: join(root, 'out', name), workFolder: scratchRoot() };
      const installation = await (
        await target.loadDriver()
      ).install({ view, ...folders, progress: () => {} });
      emulator = await startEmulator({ root });
      stack = installation.openStack(scratchRoot(), emulator.environment);
    });
    afterAll(() => emulator?.close());

    const widget = (changes) => [
      { key: 'widget', product, resource: product.resources[0], values: { ...WIDGET, ...changes } },
    ];
    async function writesOf(run) {
      emulator.requests.length = 0;
      await run();
      for (const { headers } of emulator.requests)
        expect(headers).toEqual({ 'x-shop-key': 'key open-sesame' });
      return emulator.requests
        .filter(({ method }) => method !== 'GET')
        .map(({ method, query, body }) => ({ method, query, body }));
    }

    it('shapes each request of a life cycle, and keeps the secret out of an error', async () => {
      emulator.inject({ method: 'POST', status: 400, message: 'Unknown: key open-sesame.' });
      const refusal = await stack.apply(widget()).catch(({ message }) => message);
      expect(refusal).toContain('Unknown:');
      expect(refusal).not.toContain('open-sesame');

      expect(await writesOf(() => stack.apply(widget()))).toEqual([
        { method: 'POST', query: {}, body: { widget: { colour: 'red', size: 3 }, widgetId: 'one' } },
      ]);
      expect(await writesOf(() => stack.apply(widget()))).toEqual([]);

      // The link names the API's own host, for which the endpoint stands.
      expect(emulator.stored()[0].body.selfLink).toMatch(/^https:\/\/shop\.googleapis\.com/);
      expect(await writesOf(() => stack.apply(widget({ colour: 'blue' })))).toEqual([
        { method: 'PATCH', query: {}, body: { widget: { colour: 'blue' }, paths: 'colour' } },
      ]);
      expect(emulator.stored()).toMatchObject([{ body: { colour: 'blue', size: 3 } }]);

      expect(await writesOf(() => stack.destroy(widget({ colour: 'blue' })))).toEqual([
        { method: 'DELETE', query: { force: 'true' }, body: null },
      ]);
    });
  });
}
