// Which resources of the program would refuse to be deleted. A destroy runs no program, so their IAM resources store it.
import * as pulumi from '@pulumi/pulumi';

/** What decides whether a resource can be deleted. Any of the values may be an output. */
export interface Deletion {
  policy: unknown;
  guards: unknown[];
}

/** Only what is known without waiting, since an `apply` that a preview skips may add more. Pulumi's types omit the method. */
const sourcesOf = (value: unknown): unknown[] =>
  pulumi.Output.isInstance(value) ? [...(value as unknown as { resources(): Set<unknown> }).resources()] : [];

export class Protections {
  private readonly deletions = new WeakMap<object, Deletion>();

  note(resource: pulumi.Resource, deletion: Deletion): void {
    this.deletions.set(resource, deletion);
  }

  /** The URNs of the protected resources among the dependencies. */
  behind(args: object, { dependsOn, parent }: pulumi.ResourceOptions): pulumi.Output<string[]> | undefined {
    const sources = new Set([...Object.values(args).flatMap(sourcesOf), ...[dependsOn].flat(), parent]);
    const candidates = ([...sources] as pulumi.Resource[]).flatMap((resource) => {
      const deletion = this.deletions.get(resource);
      return deletion ? [{ ...deletion, urn: resource.urn }] : [];
    });
    if (candidates.length === 0) return undefined;
    const urns = pulumi
      .output(candidates)
      .apply((known: (Deletion & { urn: string })[]) =>
        known
          .filter(
            ({ policy, guards }) => policy === 'PREVENT' || (policy !== 'ABANDON' && guards.includes(true)),
          )
          .map(({ urn }) => urn),
      );
    return pulumi.unsecret(urns);
  }
}
