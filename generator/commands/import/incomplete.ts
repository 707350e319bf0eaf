import type { ResourceDefinition } from '../../compiler/keys/resource.js';
import { comment } from '../../formats/yaml/write.js';

/** `detail` says what the API wants and the definition cannot say, in a sentence. */
export function addGap(resource: ResourceDefinition, kind: string, detail: string): void {
  resource.incomplete = [...(resource.incomplete ?? []), { kind, detail }];
}

export const lacksRequired = (resource: ResourceDefinition, path: string): void =>
  addGap(resource, 'required_field', `The required ${path} is left out.`);

/** A resource that lacks some of its behaviour can do harm, so no package gets it until someone has looked. */
export function excludeIfIncomplete(resource: ResourceDefinition): void {
  if (!resource.incomplete?.length) return;
  resource.exclude = true;
  comment(
    resource,
    'Delete this once the gaps under `incomplete` are closed, or do not matter to you.',
    'exclude',
  );
}
