import { TOOL_NAMES, type ToolName } from './catalogue.js';

export { HOST_PLATFORM, TOOL_NAMES, type ToolName } from './catalogue.js';
export { findTool, isProgram, MissingToolError, remedyFor, requireTool, searchPath } from './find.js';
export { installTools } from './install.js';

const CONFORMANCE_ONLY: ToolName[] = [
  'gcloud',
  'gpg',
  'galaxy-importer',
  'newest-ansible-test',
  'oldest-ansible-test',
  'pulumi-language-yaml',
  'newest-ansible-playbook',
  'oldest-terraform',
  'prefect',
  'vault',
  ...TOOL_NAMES.filter((name) => name.startsWith('terraform-provider-')),
];

/** Names that stand for several tools. */
export const TOOL_SETS = {
  e2e: TOOL_NAMES.filter((name) => !CONFORMANCE_ONLY.includes(name)),
  conformance: TOOL_NAMES,
};
