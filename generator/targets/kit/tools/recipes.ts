// How each pinned tool is installed.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { run } from '../process.js';

export interface Recipe {
  title: string;
  /** Its name in the cache, which changes with what is pinned. */
  folder: string;
  version?: string;
  /** Programs that can install it, best first. */
  installers: string[];
  /** What to get when none of those is on PATH. */
  prerequisite: string;
  takes?: string;
  install(folder: string, installer: string): Promise<void>;
}

export function fromCondaForge(title: string, name: string, version: string): Recipe {
  return {
    title: `${title} ${version}`,
    folder: `${name}-${version}`,
    version,
    installers: ['micromamba', 'mamba', 'conda'],
    prerequisite: 'micromamba (https://mamba.readthedocs.io)',
    async install(folder, installer) {
      const source = ['--override-channels', '--channel', 'conda-forge', `${name}=${version}`];
      // Compiling all of gcloud's Python ahead of use takes minutes.
      await run(installer, ['create', '--yes', '--quiet', '--prefix', join(folder, 'env'), ...source], {
        env: { MAMBA_COMPILE_PYC: 'false' },
      });
    },
  };
}

const PYTHON_PACKAGES = [
  'ansible-core==2.19.15',
  'ansible-lint==26.11.0',
  'antsibull-docs-parser==1.2.3',
  'google-api-python-client==2.204.1',
  'google-auth==2.63.7',
  'jinja2==3.1.6',
  'jsonschema==4.26.0',
  'mypy==2.5.0',
  'pytest==9.2.0',
  'pyyaml==6.0.5',
  'requests==2.34.2',
  'ruff==0.17.8',
  'types-jsonschema==4.26.0.20261006',
  'types-pyyaml==6.0.12.20261223',
  'types-requests==2.33.0.20261030',
  'voluptuous==0.16.0',
  'yamllint==1.38.0',
];
const CHECK_PYTHON =
  'import sys; sys.exit("Python 3.11 or later is needed" if sys.version_info < (3, 11) else 0)';

const hashOf = (pins: string[]) => createHash('sha256').update(pins.join()).digest('hex').slice(0, 8);

const pipInstall = (folder: string, pins: string[]) =>
  run(join(folder, 'env/bin/python'), ['-m', 'pip', 'install', '--quiet', ...pins]);

const fromPyPi = (title: string, name: string, pins: string[]): Recipe => ({
  title,
  folder: `${name}-${hashOf(pins)}`,
  installers: ['python3'],
  prerequisite: 'Python 3.11 or later (https://www.python.org)',
  takes: 'about a minute',
  async install(folder, python) {
    await run(python, ['-c', CHECK_PYTHON]);
    await run(python, ['-m', 'venv', join(folder, 'env')]);
    await pipInstall(folder, pins);
  },
});

export const PYTHON = fromPyPi('ansible-core 2.19 and the Python libraries', 'python', PYTHON_PACKAGES);
export const PREFECT = fromPyPi('Prefect 3.9.8', 'prefect', ['prefect==3.9.8']);

/** With a Python of its own, since each ansible-core runs on only a few. */
function onPython(version: string, title: string, pins: string[]): Recipe {
  const python = fromCondaForge('Python', 'python', version);
  return {
    ...python,
    title,
    folder: `ansible-${hashOf([version, ...pins])}`,
    version: undefined,
    async install(folder, installer) {
      await python.install(folder, installer);
      await pipInstall(folder, pins);
    },
  };
}

const SANITY_CHECKERS = ['pep8', 'pylint', 'runtime-metadata', 'validate-modules', 'yamllint'];

/** With the checkers of `ansible-test sanity`, at the versions that this release pins. */
function ansibleCore(version: string, python: string): Recipe {
  const libraries = PYTHON_PACKAGES.filter((pin) => /^(google-auth|requests)==/.test(pin));
  const core = onPython(python, `ansible-core ${version}`, [`ansible-core==${version}`, ...libraries]);
  return {
    ...core,
    async install(folder, installer) {
      await core.install(folder, installer);
      const lists = join(folder, `env/lib/python${python}/site-packages/ansible_test/_data/requirements`);
      // A line that is a URL is left out, and the index's release serves.
      const pinsOf = (name: string) =>
        readFileSync(join(lists, `sanity.${name}.txt`), 'utf8').match(/^[\w.-]+==\S+/gm) ?? [];
      await pipInstall(folder, SANITY_CHECKERS.flatMap(pinsOf));
    },
  };
}

export const OLDEST_ANSIBLE = ansibleCore('2.17.14', '3.12');
export const NEWEST_ANSIBLE = ansibleCore('2.22.0', '3.14');

export const GALAXY_IMPORTER = onPython('3.12', 'galaxy-importer 0.4.44', [
  'galaxy-importer==0.4.44',
  'ansible-core==2.19.15',
  'ansible-lint==26.10.1',
]);

interface GoProgram {
  title: string;
  /** The last part of its package's path is the program's name. */
  package: string;
  version: string;
  /** Modules that must be at the same version. */
  siblings?: string[];
  /** The Go variable that holds its version. */
  versionVariable?: string;
  minutes: number;
}

/** Built as a tool of an empty module: `go install` refuses `replace` lines, which Go ignores in a dependency. */
function fromGoModule(program: GoProgram): Recipe {
  const { title, version, siblings = [], versionVariable, minutes } = program;
  const name = basename(program.package);
  const stamp = versionVariable ? ['-ldflags', `-X ${versionVariable}=v${version}`] : [];
  const steps = [
    ['mod', 'init', 'tools'],
    ['get', '-tool', ...[program.package, ...siblings].map((path) => `${path}@v${version}`)],
    ['mod', 'tidy'],
    ['build', '-o', `env/bin/${name}`, ...stamp, program.package],
  ];
  return {
    title: `${title} ${version}`,
    folder: `${name}-${version}`,
    version,
    installers: ['go'],
    prerequisite: 'Go (https://go.dev/dl)',
    takes: `a Go build of about ${minutes} minutes`,
    async install(folder, go) {
      for (const args of steps)
        await run(go, args, { cwd: folder, env: { GOWORK: 'off' }, timeoutMinutes: 60 });
    },
  };
}

export const PULUMI = fromGoModule({
  title: 'Pulumi',
  package: 'github.com/pulumi/pulumi/pkg/v3/cmd/pulumi',
  version: '3.277.0',
  siblings: ['github.com/pulumi/pulumi/sdk/v3'],
  // The Automation API refuses a CLI that has no version.
  versionVariable: 'github.com/pulumi/pulumi/sdk/v3/go/common/version.Version',
  minutes: 6,
});

export const PULUMI_YAML = fromGoModule({
  title: "Pulumi's YAML language host",
  package: 'github.com/pulumi/pulumi-yaml/cmd/pulumi-language-yaml',
  version: '1.36.0',
  minutes: 3,
});

export const TFPLUGINDOCS = fromGoModule({
  title: 'tfplugindocs',
  package: 'github.com/hashicorp/terraform-plugin-docs/cmd/tfplugindocs',
  version: '0.25.0',
  minutes: 2,
});
