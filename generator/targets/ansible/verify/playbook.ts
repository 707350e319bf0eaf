// Runs tasks in the real ansible-playbook, and reads back what each registered.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Values } from '../../../core/index.js';
import { yamlTasks, type Yaml } from '../../kit/python/yaml.js';
import { run } from '../../kit/process.js';
import { requireTool } from '../../kit/tools/index.js';

export interface PlaybookTask {
  /** Names the task and its registered result. */
  key: string;
  /** With the collection's name. */
  module: string;
  options: Values;
  /** Such as `check_mode`. */
  keywords?: Values;
}

export interface PlaybookPlace {
  /** Holds `ansible_collections`. */
  collections: string;
  /** For the playbook and Ansible's own files. */
  folder: string;
  environment: Record<string, string>;
}

const MARK = 'registered-results:';

/** Keeps Ansible from the user's own configuration, collections and home folder. */
export function ansibleEnvironment({
  collections,
  folder,
  environment,
}: PlaybookPlace): Record<string, string> {
  const config = join(folder, 'ansible.cfg');
  const settings = [
    '[defaults]',
    'nocolor = true',
    'no_target_syslog = true',
    'localhost_warning = false',
    'collections_scan_sys_path = false',
    '[connection]',
    'pipelining = true',
    '[inventory]',
    'inventory_unparsed_warning = false',
  ];
  writeFileSync(config, `${settings.join('\n')}\n`);
  return {
    ...environment,
    ANSIBLE_CONFIG: config,
    ANSIBLE_COLLECTIONS_PATH: collections,
    ANSIBLE_HOME: join(folder, '.ansible'),
    ANSIBLE_REMOTE_TEMP: join(folder, '.ansible/remote'),
    // Ansible refuses to start in a locale that is not UTF-8.
    LC_ALL: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
    PYTHONDONTWRITEBYTECODE: '1',
  };
}

/** Runs a list of tasks in YAML, and gives Ansible's output. */
export async function runTasks(place: PlaybookPlace, name: string, tasks: string): Promise<string> {
  const [file, body] = [`${name}.yml`, tasks.replace(/^(?=.)/gm, '    ')];
  writeFileSync(join(place.folder, file), `- hosts: localhost\n  gather_facts: false\n  tasks:\n${body}`);
  const options = { cwd: place.folder, env: ansibleEnvironment(place) };
  return (await run(requireTool('ansible-playbook'), [file], options)).stdout;
}

/** The results, by key. Throws with Ansible's output if a task fails. */
export async function runPlaybook(
  place: PlaybookPlace,
  name: string,
  tasks: PlaybookTask[],
): Promise<Record<string, Values>> {
  const steps = tasks.map(({ key, module, options, keywords }): Yaml => {
    return { name: key, [module]: options, ...keywords, register: `result_${key}` };
  });
  const all = tasks.map(({ key }) => `'${key}': result_${key}`).join(', ');
  const report = `- ansible.builtin.debug:\n    msg: "${MARK}{{ { ${all} } | to_json | b64encode }}"\n`;
  const stdout = await runTasks(place, name, `${yamlTasks(steps)}\n${report}`);
  const encoded = new RegExp(`${MARK}([\\w+/=]+)`).exec(stdout)?.[1];
  if (!encoded) throw new Error(`ansible-playbook ${name}.yml reported no results:\n${stdout}`);
  return JSON.parse(Buffer.from(encoded, 'base64').toString()) as Record<string, Values>;
}
