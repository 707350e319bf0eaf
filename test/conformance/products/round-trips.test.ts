// Values that are easy to lose or refuse, through the real Terraform and the Ansible modules, on the emulator.
import { expect, it } from 'vitest';
import { useModules } from '../../e2e/ansible/harness.js';
import { installProvider } from '../../e2e/terraform/providers.js';
import {
  IMAGE,
  idOf,
  job,
  openConfiguration,
  openEmulator,
  openWorkspace,
  service,
  serviceV1,
  storedService,
  writesTo,
} from '../../e2e/terraform/support.js';
import { describeWith } from '../../support/needs.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';

const ZEROS = 'timeout_seconds = 0\nperiod_seconds = 0\nfailure_threshold = 0\nhttp_get {}';
const secret = (name) => `env {\nname = "DB"\nvalue_source {\nsecret_key_ref { secret = "${name}" }\n}\n}`;
const addUnknownSetting = (emulator, name) =>
  emulator.edit('cloudrunv2', 'Service', idOf('services', name), (body) => {
    body.template.encryptionKeyRevocationAction = 'PREVENT_NEW';
  });

describeWith(['terraform', 'go'], 'Terraform', () => {
  it('applies what the Discovery documents allow, and is then quiet', async () => {
    const probed = `spec {\ncontainers {\nimage = "${IMAGE}"\nliveness_probe {\n${ZEROS}\n}\n}\n}`;
    const { emulator, workspace } = await openConfiguration(
      [
        job('a', { top: 'time_zone = "utc"', target: 'app_engine_http_target { relative_uri = "" }' }),
        service('b', { container: `startup_probe {\n${ZEROS}\n}` }),
        serviceV1('c').replace(/spec \{[^]*?\}\s*\}/, probed),
        'resource "google_container_cluster" "d" { name = "d" }',
      ].join('\n'),
    );
    await workspace.apply();
    expect(await workspace.plan()).toEqual([]);
    expect(writesTo(emulator, '/locations/us-central1/clusters')).toHaveLength(1);
  });

  it("sends a move to another project's secret, and keeps a setting that the definition lacks", async () => {
    const { emulator, workspace, write } = await openConfiguration(service('a', { container: secret('db') }));
    await workspace.apply();
    addUnknownSetting(emulator, 'a');
    write(service('a', { container: secret('projects/my-project/secrets/db') }));
    expect(await workspace.plan()).toEqual([]);
    write(service('a', { container: secret('projects/other/secrets/db') }));
    await workspace.apply();
    expect(storedService(emulator, 'a').template).toMatchObject({
      encryptionKeyRevocationAction: 'PREVENT_NEW',
      containers: [{ env: [{ valueSource: { secretKeyRef: { secret: 'projects/other/secrets/db' } } }] }],
    });
    expect(await workspace.plan()).toEqual([]);
  });

  it('keeps the digits of large integers, and the slashes of an id', async () => {
    const properties = [
      { name: 'name', type: 'String', required: true, allow_slashes: true },
      { name: 'size', type: 'Integer', int64: true },
      { name: 'doc', type: 'Json' },
      { name: 'nothing', type: 'Json' },
    ];
    const root = scratchRoot({
      'products/shop/api.yaml': widgetProduct({ create_url: 'projects/{{project}}/widgets', properties }),
    });
    const emulator = await openEmulator(root);
    const workspace = openWorkspace(emulator, [await installProvider(scratchRoot(), root)]);
    workspace.write(
      'main.tf',
      `resource "google_shop_widget" "w" {
        name    = "nginx/requests"
        size    = 9007199254740993
        doc     = jsonencode({ id = 18446744073709551615 })
        nothing = jsonencode(null)
      }`,
    );
    await workspace.apply();
    expect(writesTo(emulator)[0].body).toEqual({
      name: 'nginx/requests',
      size: '9007199254740993',
      doc: { id: 18446744073709551615n },
    });
    expect(await workspace.plan()).toEqual([]);
    await workspace.run(['state', 'rm', 'google_shop_widget.w']);
    await workspace.run(['import', 'google_shop_widget.w', 'nginx/requests']);
    expect(await workspace.plan()).toEqual([]);
  });
});

describeWith(['python'], 'Ansible', () => {
  const lab = useModules();
  const web = { name: 'web', location: 'us-central1' };
  const on = (network) => ({
    ...web,
    template: { containers: [{ image: IMAGE }], vpc_access: { network_interfaces: [{ network }] } },
  });

  it("sends a move to another project's network, and keeps a setting that the definition lacks", async () => {
    await lab.changes('cloudrunv2_service', on('shared'));
    addUnknownSetting(lab.emulator, 'web');
    await lab.isQuiet('cloudrunv2_service', on('projects/my-project/global/networks/shared'));
    await lab.changes('cloudrunv2_service', on('projects/other/global/networks/shared'));
    await lab.changes('cloudrunv2_service', { ...web, labels: { team: 'shop' } });
    expect(storedService(lab.emulator, 'web').template.encryptionKeyRevocationAction).toBe('PREVENT_NEW');
  });

  it('applies what the Discovery documents allow, and is then quiet', async () => {
    const probe = { timeout_seconds: 0, period_seconds: 0, failure_threshold: 0, http_get: {} };
    await lab.changes('cloudrunv2_service', {
      ...web,
      name: 'probed',
      template: { containers: [{ image: IMAGE, liveness_probe: probe }] },
    });
    await lab.changes('cloudscheduler_job', {
      name: 'tick',
      schedule: '0 3 * * *',
      time_zone: 'utc',
      app_engine_http_target: { relative_uri: '' },
    });
  });
});
