// Mappings between products, and the Terraform configuration that `migrate` rewrites.
import type { Catalogue } from '../entry.js';

const service = (lines: string) => `resource "google_cloud_run_service" "web" {
  name     = "web"
  location = "us-central1"
${lines}
}`;

const migrating = (text: string, command = 'terraform') => ({
  'main.tf': text,
  run: `modsmith migrate ${command} .`,
});

const mapping = (rule: string) => ({
  'products/shop/mapping.yaml': `resources:\n  - name: Widget\n    product: shop\n    resource: Gadget\n    rules: [${rule}]`,
  'products/shop/api.yaml': `name: Shop
versions: [{ name: ga, base_url: 'https://shop.googleapis.com/v1/' }]
resources:
  - name: Widget
    base_url: projects/{{project}}/widgets
    properties: &fields [{ name: name, type: String, required: true }, { name: colour, type: String }]
  - { name: Gadget, base_url: 'projects/{{project}}/gadgets', properties: *fields }`,
});

export const MIGRATIONS = {
  'invalid-mapping': {
    message: '<problem>',
    variants: {
      chain: [
        '<resource> of <product> is itself mapped onto <other>',
        'Map every view onto the one resource that is stored.',
      ],
    },
    cause: 'A rule in `mapping.yaml` contradicts itself or a definition, so its value would be lost.',
    example: mapping('{ from: color }'),
    remedy: 'Correct the rule.',
  },
  'undefined-mapping-path': {
    severity: 'warning',
    message: '<resource> has no field "<path>"',
    cause: 'A rule in `mapping.yaml` names a field that the definition lacks, and none is spelt like it.',
    example: mapping('{ from: colour, to: finish }'),
    remedy: 'If the API has it, list it under `omitted` in the definition.',
  },
  'hcl-syntax': {
    message: '<problem>',
    cause:
      'A Terraform file does not parse, so its module is left as it was. It is only a warning where that module has nothing to migrate.',
    example: migrating('resource "google_cloud_run_service" "web" {'),
    remedy: '`terraform validate` may say more.',
  },
  'cannot-migrate': {
    message: '<address> is left as it was: <reason>',
    cause: 'The resource could not be rewritten so that it means the same. The others are migrated.',
    example: migrating(
      service('  template {\n    spec {\n      containers {\n        env_from {}\n      }\n    }\n  }'),
    ),
    remedy: 'Make the change that the message gives, and run the command again.',
  },
  'shared-file': {
    message: '<file> and <other> are one file, which their modules need changed in different ways',
    cause: 'Two modules link to one file, and only one of them can have it rewritten. Nothing is written.',
    example: {
      'main.tf': service('  template {}'),
      'outputs.tf': 'output "name" {\n  value = google_cloud_run_service.web.name\n}',
      run: 'mkdir other && ln -s ../outputs.tf other && modsmith migrate terraform .',
    },
    remedy: 'Replace the link with a copy.',
  },
  'dropped-setting': {
    severity: 'warning',
    message: '<setting> is dropped: <reason>.',
    cause: 'The new type has no such setting, and the resource is the same without it.',
    example: migrating(service('  autogenerate_revision_name = true\n  template {}')),
    remedy: 'Remove any variable that only this used.',
  },
  'dropped-ignore': {
    severity: 'warning',
    message: 'This entry of ignore_changes is dropped: <type> never plans a change to what it covers.',
    cause: 'The entry covers only what the server or another tool writes for itself.',
    example: migrating(service('  template {}\n  lifecycle {\n    ignore_changes = [status]\n  }')),
    remedy: 'Nothing needs doing.',
  },
  'wider-ignore': {
    severity: 'warning',
    message: 'This now ignores all of "<block>", in which the configuration sets other things too.',
    cause:
      'What was ignored has moved into a block that may be absent, and Terraform cannot ignore a part of such a block.',
    example: migrating(
      service(`  template {
    spec {
      volumes {
        name = "scratch"
        empty_dir {}
      }
    }
  }
  lifecycle {
    ignore_changes = [template[0].metadata[0].annotations]
  }`),
    ),
    remedy:
      'If nobody else changes that block, remove its entry, so that your own changes to it are applied.',
  },
  'module-left': {
    severity: 'warning',
    message: '<source> is a remote module, so its resources keep the provider that they have.',
    variants: {
      outside: [
        '<source> is outside this folder, so its resources keep the provider that they have.',
        'Run the command on a folder that holds both.',
      ],
    },
    cause: 'Only the modules in the folder that you name can be rewritten.',
    example: migrating('module "network" {\n  source = "example/network/google"\n}', 'provider'),
    remedy: 'To move them too, copy the module into this folder.',
  },
} as const satisfies Catalogue;
