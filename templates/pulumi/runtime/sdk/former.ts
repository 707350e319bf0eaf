// A step that changes nothing leaves a resource's outputs as an earlier release stored them, under that release's names.
import * as pulumi from '@pulumi/pulumi';
import { hasFormerNames, underAllNames } from '../plugin/former.js';
import { propertyOf } from '../plugin/properties.js';
import type { FieldTable } from '../tables.js';

const PARTLY_UNKNOWN = '@partly unknown';

const successorsOf = ({ movedTo, fields = [] }: FieldTable): string[] => [
  ...(movedTo ? movedTo.split('.', 1) : []),
  ...fields.flatMap(successorsOf),
];

/** The top-level fields among which values move. Each group stands alone, so that its secrets stay its own. */
function groupsOf(fields: FieldTable[]): FieldTable[][] {
  let groups: Set<string>[] = [];
  for (const field of fields.filter((candidate) => hasFormerNames([candidate]))) {
    const names = [field.name, ...successorsOf(field)];
    const joined = groups.filter((group) => names.some((name) => group.has(name)));
    const merged = new Set([...names, ...joined.flatMap((group) => [...group])]);
    groups = [...groups.filter((group) => !joined.includes(group)), merged];
  }
  return groups.map((group) => fields.filter(({ name }) => group.has(name)));
}

/** A preview takes an output that state lacks for unknown. Pulumi's types omit the argument that looks at those. */
function asStored(output: pulumi.Output<unknown> | undefined): pulumi.Output<unknown> | undefined {
  const seen = (value: unknown) =>
    pulumi.isUnknown(value) ? undefined : pulumi.containsUnknowns(value) ? PARTLY_UNKNOWN : value;
  const open = output as
    { apply(change: typeof seen, withUnknowns: true): pulumi.Output<unknown> } | undefined;
  return open?.apply(seen, true);
}

/** Gives each output its value under every name. */
export function followFormerNames(resource: object, fields: FieldTable[]): void {
  const outputs = { ...resource } as Record<string, pulumi.Output<unknown> | undefined>;
  for (const group of groupsOf(fields)) {
    const names = group.filter(({ hidden }) => !hidden).map((field) => propertyOf(field));
    const stored = pulumi.all(Object.fromEntries(names.map((name) => [name, asStored(outputs[name])])));
    for (const name of names) {
      const output = stored.apply((properties) => {
        // Only this release makes a prediction, so that has every name already.
        if (Object.values<unknown>(properties).includes(PARTLY_UNKNOWN)) return outputs[name];
        const isStored = Object.values(properties).some((value) => value !== undefined);
        return (isStored ? underAllNames(group, properties, 'resource')[name] : undefined) ?? outputs[name];
      });
      Object.assign(resource, { [name]: output });
    }
  }
}

/** The argument that a program has given under this name or a former one. */
export function argumentOf(args: Record<string, unknown>, name: string, fields: FieldTable[] = []): unknown {
  const own = fields.find((field) => propertyOf(field) === name);
  const former = fields.filter(({ movedTo, convert }) => own && movedTo === own.name && !convert);
  return [name, ...former.map((field) => propertyOf(field))]
    .map((key) => args[key])
    .find((value) => value !== undefined);
}

/** What is left of a class that the package no longer has. */
export function removedClass(message: string): new (name: string, args: never) => never {
  return function () {
    throw new pulumi.RunError(message);
  } as never;
}
