import { fromCondaForge, PULUMI, PULUMI_YAML, PYTHON, type Recipe } from './recipes.js';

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

const PROVIDER_VERSION = '7.33.0';
const GO_ARCHITECTURE = process.arch === 'x64' ? 'amd64' : process.arch;
const PROVIDER_FOLDER = `env/plugins/registry.terraform.io/hashicorp/google/${PROVIDER_VERSION}`;

const CATALOGUE = {
  go: GO,
  gofmt: GO,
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
  python: IN_PYTHON,
  ansible: IN_PYTHON,
  'ansible-doc': IN_PYTHON,
  'ansible-galaxy': IN_PYTHON,
  'ansible-inventory': IN_PYTHON,
  'ansible-lint': IN_PYTHON,
  'ansible-playbook': IN_PYTHON,
  'ansible-test': IN_PYTHON,
  mypy: IN_PYTHON,
  pytest: IN_PYTHON,
  ruff: IN_PYTHON,
  yamllint: IN_PYTHON,
  // These two are references to compare with, so no other version will do.
  gcloud: { recipe: fromCondaForge('gcloud', 'google-cloud-sdk', '588.0.0') },
  'terraform-provider-google': {
    recipe: fromCondaForge('the official Google provider', 'terraform-provider-google', PROVIDER_VERSION),
    file: `${PROVIDER_FOLDER}/${process.platform}_${GO_ARCHITECTURE}/terraform-provider-google_v${PROVIDER_VERSION}`,
  },
} satisfies Record<string, Tool>;

export type ToolName = keyof typeof CATALOGUE;

export const TOOLS: Record<ToolName, Tool> = CATALOGUE;
export const TOOL_NAMES = Object.keys(CATALOGUE) as ToolName[];

export const fileOf = (name: ToolName): string => TOOLS[name].file ?? `env/bin/${name}`;
