import { expect, it } from 'vitest';
import { installProvider } from '../../e2e/terraform/providers.js';
import { openEmulator, openWorkspace, unwrapped } from '../../e2e/terraform/support.js';
import { describeWith } from '../../support/needs.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';

describeWith(['go', 'oldest-terraform'], 'a Terraform without write-only arguments', () => {
  it('takes the plain argument, and is told why not its twin', async () => {
    const product = widgetProduct({ properties: [{ name: 'password', type: 'String', write_only: true }] });
    const root = scratchRoot({ 'products/shop/api.yaml': product });
    const emulator = await openEmulator(root);
    const workspace = openWorkspace(
      emulator,
      [await installProvider(scratchRoot(), root)],
      'oldest-terraform',
    );
    const write = (body) =>
      workspace.write('main.tf', `resource "google_shop_widget" "w" {\n name = "w"\n ${body}\n}`);
    write('password = "plain"');
    await workspace.apply();
    expect(emulator.stored()).toMatchObject([{ body: { password: 'plain' } }]);
    expect(await workspace.plan()).toEqual([]);
    write('password_wo = "hidden"\n password_wo_version = 1');
    expect(unwrapped(await workspace.apply([], { accept: [1] }))).toContain(
      'needs Terraform or OpenTofu 1.11',
    );
  });
});
