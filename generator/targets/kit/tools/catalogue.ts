import {
  fromCondaForge,
  GALAXY_IMPORTER,
  NEWEST_ANSIBLE,
  OLDEST_ANSIBLE,
  PREFECT,
  PULUMI,
  PULUMI_YAML,
  PYTHON,
  TFPLUGINDOCS,
  type Recipe,
} from './recipes.js';

export interface Tool {
  recipe?: Recipe;
  /** Its path within an installation, if that is not `env/bin/<name>`. */
  file?: string;
  /** Present if a copy on PATH will do. */
  onPath?: { versionArgs?: string[]; minimum?: string };
  /** Where users get it without us. */
  homepage?: string;
}

const GO: Tool = { onPath: {}, homepage: 'https://go.dev/dl' };
const IN_PYTHON: Tool = { recipe: PYTHON };

/** As Go names it. */
export const HOST_PLATFORM = `${process.platform.replace('win32', 'windows')}_${process.arch.replace('x64', 'amd64')}`;

const officialProvider = (version: string): Tool => ({
  recipe: fromCondaForge('the official Google provider', 'terraform-provider-google', version),
  file: `env/plugins/registry.terraform.io/hashicorp/google/${version}/${HOST_PLATFORM}/terraform-provider-google_v${version}`,
});

const CATALOGUE = {
  go: GO,
  gofmt: GO,
  npm: { onPath: {}, homepage: 'https://nodejs.org' },
  gpg: { onPath: {}, homepage: 'https://gnupg.org/download' },
  terraform: {
    recipe: fromCondaForge('Terraform', 'terraform', '1.15.5'),
    onPath: { versionArgs: ['version'], minimum: '1.8.0' },
    homepage: 'https://developer.hashicorp.com/terraform/install',
  },
  tofu: {
    recipe: fromCondaForge('OpenTofu', 'opentofu', '1.11.5'),
    onPath: { versionArgs: ['version'], minimum: '1.10.0' },
    homepage: 'https://opentofu.org/docs/intro/install',
  },
  pulumi: {
    recipe: PULUMI,
    onPath: { versionArgs: ['version'], minimum: '3.181.0' },
    homepage: 'https://www.pulumi.com/docs/install',
  },
  'pulumi-language-yaml': { recipe: PULUMI_YAML, onPath: {} },
  actionlint: {
    recipe: fromCondaForge('actionlint', 'actionlint', '1.7.12'),
    onPath: { versionArgs: ['-version'], minimum: '1.7.0' },
    homepage: 'https://github.com/rhysd/actionlint',
  },
  tfplugindocs: { recipe: TFPLUGINDOCS },
  gh: { recipe: fromCondaForge("GitHub's command line", 'gh', '2.102.0') },
  shellcheck: { recipe: fromCondaForge('ShellCheck', 'shellcheck', '0.11.0') },
  'galaxy-importer': { recipe: GALAXY_IMPORTER, file: 'env/bin/python' },
  python: IN_PYTHON,
  ansible: IN_PYTHON,
  'ansible-doc': IN_PYTHON,
  'ansible-galaxy': IN_PYTHON,
  'ansible-inventory': IN_PYTHON,
  'ansible-lint': IN_PYTHON,
  'ansible-playbook': IN_PYTHON,
  'ansible-test': IN_PYTHON,
  'newest-ansible-playbook': { recipe: NEWEST_ANSIBLE, file: 'env/bin/ansible-playbook' },
  'newest-ansible-test': { recipe: NEWEST_ANSIBLE, file: 'env/bin/ansible-test' },
  'oldest-ansible-test': { recipe: OLDEST_ANSIBLE, file: 'env/bin/ansible-test' },
  mypy: IN_PYTHON,
  pytest: IN_PYTHON,
  ruff: IN_PYTHON,
  yamllint: IN_PYTHON,
  // Real servers, whose behaviour tests rely on.
  gitea: { recipe: fromCondaForge('Gitea', 'gitea', '1.25.5') },
  vault: { recipe: fromCondaForge('Vault', 'vault', '2.0.1') },
  prefect: { recipe: PREFECT },
  // These are references to compare with, so no other version will do.
  gcloud: { recipe: fromCondaForge('gcloud', 'google-cloud-sdk', '588.0.0') },
  'oldest-terraform': {
    recipe: fromCondaForge('Terraform', 'terraform', '1.5.7'),
    file: 'env/bin/terraform',
  },
  'terraform-provider-google': officialProvider('7.33.0'),
  'terraform-provider-google-6': officialProvider('6.49.2'),
  'terraform-provider-google-5': officialProvider('5.42.0'),
  'terraform-provider-google-4': officialProvider('4.84.0'),
} satisfies Record<string, Tool>;

export type ToolName = keyof typeof CATALOGUE;

export const TOOLS: Record<ToolName, Tool> = CATALOGUE;
export const TOOL_NAMES = Object.keys(CATALOGUE) as ToolName[];

export const fileOf = (name: ToolName): string => TOOLS[name].file ?? `env/bin/${name}`;
