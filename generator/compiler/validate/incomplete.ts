// Reports the resources that list gaps under `incomplete`. An import can leave hundreds.
import { diagnostic, type Diagnostic } from '../diagnostics/diagnostic.js';
import { locate } from '../diagnostics/positions.js';
import type { Resource } from '../model/types.js';

const EXCLUDED = ' and excluded';

export function incompleteness(resource: Resource): Diagnostic[] {
  const kinds = [...new Set(resource.incomplete.map((gap) => gap.kind))];
  const state = `incomplete${resource.excluded ? EXCLUDED : ''}`;
  const values = { name: resource.name, state, kinds: kinds.join(', ') };
  return kinds.length === 0
    ? []
    : [diagnostic('incomplete-resource', locate(resource, 'incomplete'), values)];
}

/** The diagnostics, with all those of incomplete resources as one line at the first one's place. */
export function foldIncomplete(diagnostics: Diagnostic[]): Diagnostic[] {
  const own = diagnostics.filter(({ code }) => code === 'incomplete-resource');
  const excluded = own.filter(({ message }) => message.split(';')[0]?.endsWith(EXCLUDED)).length;
  const counts = { count: own.length, excluded, kept: own.length - excluded };
  return diagnostics.flatMap((found) => {
    if (found === own[0]) {
      const line = own[1] ? diagnostic('incomplete-resource/several', found.location, counts) : found;
      return { ...line, sourceLine: undefined, suggestion: undefined };
    }
    return found.code === 'incomplete-resource' ? [] : found;
  });
}
