// Magic Modules repeats a constraint on each member, with Terraform's paths. We state it once, by field names.
import { allDrafts, draftNamed, pathOf, type Draft } from './fields.js';

const KINDS = ['exactly_one_of', 'at_least_one_of', 'conflicts', 'required_with'] as const;
type Kind = (typeof KINDS)[number];

function follow(start: Draft[], path: string): Draft | undefined {
  let [candidates, found]: [Draft[], Draft | undefined] = [start, undefined];
  for (const name of path.split('.').filter((step) => !/^\d+$/.test(step))) {
    const namesFlattened = candidates.some((draft) => draftNamed(draft.liftedFrom, name));
    found = draftNamed(candidates, name);
    if (found || !namesFlattened) candidates = found?.children ?? [];
  }
  return found;
}

const ancestors = (draft: Draft | undefined): Draft[] => (draft ? [...ancestors(draft.parent), draft] : []);

/** Why the constraint cannot mention this member. */
function obstacle(owner: Draft, member: Draft | undefined): string | undefined {
  if (!member) return 'names no field';
  if (member.isOutput) return 'is an output';
  const [own, other] = [ancestors(owner), ancestors(member)];
  if (member !== owner && (own.includes(member) || other.includes(owner)))
    return 'contains it, or is inside it';
  const apart = [...own.slice(0, -1), ...other.slice(0, -1)].filter(
    (one) => !(own.includes(one) && other.includes(one)),
  );
  return apart.some(({ field }) => field.type !== 'NestedObject') ? 'is in another list' : undefined;
}

/** The shortest path that our loader, which tries siblings first, takes to mean the member. */
function spell(owner: Draft, member: Draft, topLevel: Draft[]): string | undefined {
  const [path, prefix] = [pathOf(member), owner.parent ? `${pathOf(owner.parent)}.` : ''];
  if (path.startsWith(prefix)) return path.slice(prefix.length);
  return follow(owner.parent?.children ?? topLevel, path) ? undefined : path;
}

function membersOf(draft: Draft, kind: Kind, topLevel: Draft[]): Draft[] {
  const members = (draft.source[kind] ?? []).flatMap((path) => {
    const siblings = draft.parent?.children ?? topLevel;
    const candidates = [follow(topLevel, path), follow(siblings, path)];
    const member = candidates.find((one) => one?.parent === draft.parent) ?? candidates.find(Boolean);
    const fault = obstacle(draft, member) ?? (member && !spell(draft, member, topLevel) && 'is ambiguous');
    if (fault) draft.notes.repair('constraint', `"${path}" ${fault}, so it was taken out of ${kind}.`);
    return member && !fault ? [member] : [];
  });
  return [...new Set(members)];
}

export function convertConstraints(topLevel: Draft[]): void {
  const stated = new Set<string>();
  const isNew = (kind: Kind, group: Draft[]) => {
    const signature = [kind, ...group.map(pathOf).sort()].join();
    return !stated.has(signature) && Boolean(stated.add(signature));
  };
  // Shallow fields go first: a group holds only where the field that states it is written.
  const drafts = allDrafts(topLevel).sort((a, b) => ancestors(a).length - ancestors(b).length);
  for (const draft of drafts.filter((one) => !one.isOutput)) {
    for (const kind of KINDS.filter((key) => draft.source[key]?.length)) {
      const named = membersOf(draft, kind, topLevel);
      const others = named.filter((member) => member !== draft);
      let members = kind === 'conflicts' ? others.filter((other) => isNew(kind, [draft, other])) : others;
      if (kind === 'exactly_one_of' || kind === 'at_least_one_of') {
        members = named.includes(draft) ? named : [draft, ...named];
        const lostOthers = others.length === 0 && named.length < (draft.source[kind]?.length ?? 0);
        if (lostOthers || !isNew(kind, members)) continue;
        if (draft.parent && !members.every((member) => ancestors(member).includes(draft.parent as Draft))) {
          draft.notes.repair('constraint', `${kind} reaches outside this object, so it was dropped.`);
          continue;
        }
      }
      if (members.length > 0)
        draft.field[kind] = members.map((member) => spell(draft, member, topLevel) ?? '');
    }
  }
}
