// The hooks of a whole resource. Each is a gap for `known-hooks/` to close, unless the converted URLs do its work.
import { variablesOf } from '../../../../core/index.js';
import type { Notes } from '../../../../formats/magic-modules/notes.js';
import type { SourceResource } from '../../../../formats/magic-modules/source.js';
import { isUnusedKey } from '../../../../formats/magic-modules/unused-keys.js';
import { parseHook } from './hook-names.js';
import { hasWholeName, SPLITS_NAME } from './whole-names.js';

export interface ResourceHookScope {
  selfLink: string;
  endpoint: string;
  notes: Notes;
}

type IsCovered = (resource: SourceResource, scope: ResourceHookScope) => boolean;

const COVERED: [slot: RegExp, name: RegExp, isCovered: IsCovered][] = [
  // These let an id hold slashes, which `{{%name}}` says.
  [/^custom_import$/, /^(self_link_as_name|set_id_name_with_slashes)$/, hasWholeName],
  [
    /^custom_import$/,
    SPLITS_NAME,
    (resource, { selfLink }) => hasWholeName(resource) && !selfLink.includes('{{%name}}'),
  ],
  [/^encoder$/, /^location_from_region$/, (_resource, { selfLink }) => selfLink.includes('{{location}}')],
  // Runtimes take an id that the server assigns from the reply.
  [/^post_create$/, /^set_computed_name$/, hasWholeName],
  // Runtimes fill a regional host from the parent's path.
  [
    /^pre_(create|read|update|delete)$/,
    /^[a-z]+_set_location$/,
    (_resource, { selfLink, endpoint }) =>
      variablesOf(endpoint).length > 0 && selfLink.includes('{{%parent}}'),
  ],
];

export function convertResourceHooks(resource: SourceResource, scope: ResourceHookScope): void {
  const { notes } = scope;
  const uses = [
    ...Object.entries(resource.custom_code ?? {}),
    ...(['custom_diff', 'error_retry_predicates', 'error_abort_predicates'] as const).flatMap((slot) =>
      (resource[slot] ?? []).map((written) => [slot, written] as const),
    ),
  ];
  for (const [slot, written] of uses.filter(([, value]) => value)) {
    const source = typeof written === 'string' ? written : JSON.stringify(written);
    const { name, label } = parseHook(source);
    if (isUnusedKey(slot)) notes.passOver(`custom_code.${slot}`);
    else if (COVERED.some((row) => row[0].test(slot) && row[1].test(name) && row[2](resource, scope)))
      notes.convert(slot, name, source);
    else notes.gap(slot, typeof written === 'string' ? label : source, source);
  }
}
