// The parts of the plugin that decide shapes, so that the declared types and the values cannot disagree.
export { hasFormerNames } from '../../../templates/pulumi/runtime/plugin/former.js';
export { toProperties } from '../../../templates/pulumi/runtime/plugin/properties.js';
export {
  COMMON_SETTINGS,
  DELETION_POLICIES,
  SETTINGS,
  type Setting,
} from '../../../templates/pulumi/runtime/settings.js';
export { holdsDroppedKey } from '../../../templates/pulumi/runtime/sdk/dropped-keys.js';
export type * from '../../../templates/pulumi/runtime/tables.js';
export * from '../../../templates/pulumi/runtime/views.js';
export type { SdkDeclaration } from '../../../templates/pulumi/runtime/messages.js';
