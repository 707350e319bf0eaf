// Reports the resources that list gaps under `incomplete`. An import can leave hundreds.
import { warning, type Diagnostic } from '../diagnostics/diagnostic.js';
import { locate } from '../diagnostics/positions.js';
import type { Resource } from '../model/types.js';

const EXCLUDED = ' and excluded';

export function incompleteness(resource: Resource): Diagnostic[] {
  const kinds = [...new Set(resource.incomplete.map((gap) => gap.kind))];
  const message = `${resource.name} is incomplete${resource.excluded ? EXCLUDED : ''}; it lacks: ${kinds.join(', ')}`;
  return kinds.length === 0 ? [] : [warning('incomplete-resource', locate(resource, 'incomplete'), message)];
}

/** The diagnostics, with all those of incomplete resources as one line at the first one's place. */
export function foldIncomplete(diagnostics: Diagnostic[]): Diagnostic[] {
  const own = diagnostics.filter(({ code }) => code === 'incomplete-resource');
  const excluded = own.filter(({ message }) => message.split(';')[0]?.endsWith(EXCLUDED)).length;
  const counts = `${excluded} left out by \`exclude: true\`, ${own.length - excluded} generated as they are`;
  const summary = `${own.length} resources are incomplete: ${counts}. Each lists its gaps under \`incomplete\``;
  return diagnostics.flatMap((found) => {
    if (found === own[0])
      return warning('incomplete-resource', found.location, own[1] ? summary : found.message);
    return found.code === 'incomplete-resource' ? [] : found;
  });
}
