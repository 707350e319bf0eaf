// Other languages on our schema and plugin, and resources that another tool made.
import { cpSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { PulumiProject } from '../../../generator/targets/pulumi/verify/project.js';
import { compilePackage, generatePackage, useEmulator } from '../../e2e/pulumi/support.js';
import { describeWith, requireTool, run } from '../../support/needs.js';
import { scratchRoot, writeFiles } from '../../support/root.js';

const SERVICE_ID = 'projects/my-project/locations/us-central1/services/web';

let compiled;
const builtPackage = () => (compiled ??= compilePackage());

describeWith(['pulumi', 'go', 'python'], "SDKs from Pulumi's generators", () => {
  const out = scratchRoot();
  const go = (cwd, ...args) => run(requireTool('go'), args, { cwd, env: { GOFLAGS: '-mod=mod' } });
  let version;

  beforeAll(async () => {
    version = (
      await run(requireTool('pulumi'), ['version'], {
        env: { PULUMI_SKIP_UPDATE_CHECK: 'true', PULUMI_HOME: scratchRoot() },
      })
    ).stdout.trim();
    const folder = scratchRoot({
      'go.mod': `module generators\n\ngo 1.25\n\nrequire github.com/pulumi/pulumi/pkg/v3 ${version}\nrequire github.com/pulumi/pulumi/sdk/v3 ${version}\n`,
    });
    cpSync(join(import.meta.dirname, 'generators'), folder, { recursive: true });
    await go(folder, 'run', '.', join(await generatePackage(), 'schema.json'), out);
  });

  it('Go compiles, with a program that uses it', async () => {
    const module = 'example.com/pulumi-modsmith-gcp/sdk/go';
    writeFiles(join(out, 'go'), {
      'go.mod': `module ${module}\n\ngo 1.25\n\nrequire github.com/pulumi/pulumi/sdk/v3 ${version}\n`,
      'program/main.go': `package main
        import ("fmt"; "${module}/modsmithgcp/cloudrun")
        func main() { fmt.Print(cloudrun.LookupServiceArgs{Name: "web"}.Name); _ = cloudrun.NewService }`,
    });
    await go(join(out, 'go'), 'build', './...');
    expect((await go(join(out, 'go'), 'run', './program')).stdout).toBe('web');
  });

  it('Python imports', async () => {
    const python = requireTool('python');
    await run(python, ['-m', 'pip', 'install', '--quiet', '--target', 'site', './python'], { cwd: out });
    const script = `import importlib, pkgutil, pulumi_modsmith_gcp as gcp
for module in pkgutil.walk_packages(gcp.__path__, gcp.__name__ + "."): importlib.import_module(module.name)
print(gcp.cloudrunv2.ServiceTemplateContainerArgs(image="hello").image, gcp.cloudrun.get_service_output.__name__)`;
    expect((await run(python, ['-c', script], { cwd: out, env: { PYTHONPATH: 'site' } })).stdout).toBe(
      'hello get_service_output\n',
    );
  });
});

describeWith(['pulumi', 'pulumi-language-yaml'], 'Pulumi YAML', () => {
  const world = useEmulator();

  it('runs a program', async () => {
    const PATH = [dirname(requireTool('pulumi-language-yaml')), process.env.PATH].join(delimiter);
    const project = new PulumiProject(
      scratchRoot(),
      await builtPackage(),
      { ...world.emulator.environment, PATH },
      'yaml',
    );
    const program = `
resources:
  web:
    type: modsmith-gcp:cloudrunv2:Service
    properties:
      name: web
      location: us-central1
      deletionProtection: false
      template: { containers: [{ image: gcr.io/cloudrun/hello, ports: { containerPort: 9000 } }] }
outputs:
  uri: \${web.uri}
  regions: { fn::invoke: { function: modsmith-gcp:cloudrun:getLocations, arguments: {}, return: locations } }
`;
    writeFiles(project.folder, {
      'Pulumi.yaml': readFileSync(join(project.folder, 'Pulumi.yaml'), 'utf8') + program,
    });
    const { output } = await project.cli(['up', '--yes']);
    const service = world.emulator.get('cloudrunv2', 'Service', SERVICE_ID);
    expect(service.template.containers[0].ports[0].containerPort).toBe(9000);
    expect(output).toContain(service.uri);
    expect(output).toContain('europe-west1');
    await project.cli(['destroy', '--yes', '--skip-preview']);
    expect(world.emulator.stored()).toEqual([]);
  });
});

describeWith(
  ['pulumi', 'terraform', 'terraform-provider-google'],
  "a service that Google's Terraform provider made",
  () => {
    const world = useEmulator();

    it('is found by getService and adopted by the import option, without a write', async () => {
      const { emulator } = world;
      const cwd = scratchRoot({
        terraformrc: `provider_installation {\n dev_overrides { "hashicorp/google" = "${dirname(requireTool('terraform-provider-google'))}" }\n}`,
        'main.tf': `provider "google" { poll_interval = "100ms" }
        resource "google_cloud_run_v2_service" "web" {
          name     = "web"
          location = "us-central1"
          labels   = { team = "web" }
          template {
            containers { image = "gcr.io/cloudrun/hello" }
          }
        }`,
      });
      await run(requireTool('terraform'), ['apply', '-auto-approve'], {
        cwd,
        env: { ...emulator.environment, TF_CLI_CONFIG_FILE: join(cwd, 'terraformrc') },
      });
      emulator.requests.length = 0;
      const project = new PulumiProject(scratchRoot(), await builtPackage(), emulator.environment);
      project.write(`const gcp = require('@modsmith/gcp');
      const where = { name: 'web', location: 'us-central1' };
      exports.image = gcp.cloudrun.getService(where).then((found) => found.templates[0].specs[0].containers[0].image);
      const template = { containers: [{ image: 'gcr.io/cloudrun/hello' }] };
      new gcp.cloudrunv2.Service('web', { ...where, labels: { team: 'web' }, template }, { import: '${SERVICE_ID}' });`);
      const { output } = await project.operate(['up']);
      expect(output).toMatch(/image *: "gcr.io\/cloudrun\/hello"/);
      expect(output).toMatch(/1 imported/);
      expect(output).not.toMatch(/\d+ updated/);
      expect(await project.preview('--refresh')).toEqual([]);
      expect(emulator.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
    });
  },
);
