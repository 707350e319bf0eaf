import { TOOL_NAMES, type ToolName } from './catalogue.js';

export { TOOL_NAMES, type ToolName } from './catalogue.js';
export { findTool, MissingToolError, remedyFor, requireTool } from './find.js';
export { installTools } from './install.js';

const CONFORMANCE_ONLY: ToolName[] = [
  'gcloud',
  'pulumi-language-yaml',
  'newest-ansible-playbook',
  'oldest-terraform',
  ...TOOL_NAMES.filter((name) => name.startsWith('terraform-provider-')),
];

/** Names that stand for several tools. */
export const TOOL_SETS = {
  e2e: TOOL_NAMES.filter((name) => !CONFORMANCE_ONLY.includes(name)),
  conformance: TOOL_NAMES,
};
