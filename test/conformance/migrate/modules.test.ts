// Modules in the styles that public ones have, each called with several sets of values.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { checkMigration, fixtureFiles, JOURNEYS, withEmulator } from '../../e2e/migrate/journey.js';
import { describeWith } from '../../support/needs.js';
import { writeFiles } from '../../support/root.js';

const [KEPT, , JOINED] = JOURNEYS;

// `client` only records which tool wrote last.
const SERVER_OWNED =
  /^(client|uid|etag|uri|urls|\w+Time|latest\w+Revision|trafficStatuses|conditions|terminalCondition)$/;

/** What was asked of each service. An empty value says the same as none. */
function settingsIn(emulator) {
  const withoutEmpty = (key, value) => {
    if (SERVER_OWNED.test(key) || key === 'goog-terraform-provisioned' || !value) return undefined;
    const isEmpty =
      typeof value === 'object' &&
      Object.entries(value).every(([name, inner]) => withoutEmpty(name, inner) === undefined);
    return isEmpty ? undefined : value;
  };
  const services = emulator.stored({ resource: 'Service' }).map(({ id, body }) => [id, body]);
  return JSON.parse(JSON.stringify(Object.fromEntries(services), withoutEmpty));
}

/** A quiet plan could hide a setting that the provider keeps where it is omitted, and a new service cannot. */
const createsTheSame = (workspace, emulator) =>
  withEmulator(async (fresh) => {
    rmSync(join(workspace.folder, 'terraform.tfstate'));
    const options = { env: fresh.environment };
    await workspace.apply(['-parallelism=40'], options);
    await workspace.run(['plan', '-detailed-exitcode'], options);
    expect(settingsIn(fresh)).toEqual(settingsIn(emulator));
  });

function replaceIn({ folder }, path, old, text) {
  writeFiles(folder, { [path]: readFileSync(join(folder, path), 'utf8').replaceAll(old, text) });
}

async function refusesUnknownKeys(workspace) {
  replaceIn(
    workspace,
    'computed/main.tf',
    'run.googleapis.com/startup-cpu-boost',
    'run.googleapis.com/made-up',
  );
  const { stderr } = await workspace.run(['plan', '-refresh=false'], { accept: [1] });
  expect(stderr.replace(/\s+/g, ' ')).toContain('has no argument for run.googleapis.com/made-up.');
}

/** Someone else turns on what the configuration does not speak of. */
const secure = (names) => (emulator) => {
  for (const name of names) {
    emulator.edit(
      'cloudrunv2',
      'Service',
      `projects/my-project/locations/us-central1/services/${name}`,
      (body) => {
        Object.assign(body, { iapEnabled: true, binaryAuthorization: { useDefault: true } });
        Object.assign(body.template, {
          vpcAccess: {
            connector: 'projects/my-project/locations/us-central1/connectors/theirs',
            egress: 'ALL_TRAFFIC',
          },
          scaling: { ...body.template.scaling, minInstanceCount: 1 },
          volumes: [{ name: 'cloudsql', cloudSqlInstance: { instances: ['my-project:us-central1:theirs'] } }],
        });
        body.template.containers[0].resources.startupCpuBoost = true;
      },
    );
  }
};

const unguarded = (name, annotations) => `resource "google_cloud_run_service" "${name}" {
  name     = "theirs-${name}"
  location = "us-central1"
  metadata {
    annotations = ${annotations}
  }
  template {
    metadata {
      annotations = ${annotations}
    }
    spec {
      containers {
        image = "gcr.io/cloudrun/hello"
      }
    }
  }
}
`;

const UNGUARDED = `variable "notes" {\n  default = {}\n}\n${unguarded('literal', '{ team = "shop" }')}${unguarded('computed', 'var.notes')}`;

describeWith(['terraform', 'go', 'terraform-provider-google'], 'migrating modules', () => {
  it('keeps every service, and would create the same ones', async () => {
    const afterwards = async (workspace, emulator) => {
      await workspace.run(['validate']);
      await createsTheSame(workspace, emulator);
      await refusesUnknownKeys(workspace);
    };
    expect(
      await checkMigration(fixtureFiles('computed', 'merged', 'repeated', 'generic'), JOINED, { afterwards }),
    ).toBe(14);
  });

  it.each([KEPT, JOINED])(
    'plans away nothing that ignore_changes protected from the $first provider',
    async (journey) => {
      const meanwhile = secure(['ignored-maps']);
      // The provider by itself keeps what was set before the move, so only a later change puts ignore_changes to the test.
      const afterwards = async (workspace, emulator) => {
        secure(['ignored-keys', 'ignored-later'])(emulator);
        await workspace.run(['plan', '-detailed-exitcode']);
      };
      expect(await checkMigration(fixtureFiles('ignored'), journey, { meanwhile, afterwards })).toBe(3);
    },
  );

  it.each([KEPT, JOINED])(
    'keeps what others had set under the $first provider, until it is configured',
    async (journey) => {
      const meanwhile = secure(['theirs-literal', 'theirs-computed']);
      const afterwards = async (workspace, emulator) => {
        const expected = emulator
          .stored({ resource: 'Service' })
          .map(({ body: { binaryAuthorization, iapEnabled, template } }) => {
            const { vpcAccess, scaling, volumes } = template;
            const containers = [{ image: 'gcr.io/cloudrun/other', resources: { startupCpuBoost: true } }];
            return structuredClone({
              body: {
                binaryAuthorization,
                iapEnabled,
                template: { vpcAccess, scaling, volumes, containers },
              },
            });
          });
        replaceIn(workspace, 'theirs/main.tf', 'cloudrun/hello', 'cloudrun/other');
        await workspace.apply();
        expect(emulator.stored({ resource: 'Service' })).toMatchObject(expected);
        replaceIn(
          workspace,
          'theirs/main.tf',
          'default = {}',
          'default = { "run.googleapis.com/iap-enabled" = false }',
        );
        expect(await workspace.plan()).toMatchObject([{ paths: expect.arrayContaining(['iap_enabled']) }]);
      };
      expect(await checkMigration({ 'theirs/main.tf': UNGUARDED }, journey, { meanwhile, afterwards })).toBe(
        2,
      );
    },
  );
});
