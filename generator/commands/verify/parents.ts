// Creates what examples use before their life cycle, and removes it afterwards.
import { messageOf } from '../../core/failures.js';
import type { Stack } from '../../targets/kit/driver.js';
import { MissingToolError } from '../../targets/kit/tools/index.js';
import type { Deployment } from './deployment.js';
import { expectNone, type Failure, type Step } from './results.js';

/** Each member's first parent, then each one's second, and so on. */
function generationsOf(members: Deployment[]): [parent: Deployment, member: Deployment][][] {
  const length = Math.max(0, ...members.map(({ parents }) => parents.length));
  return Array.from({ length }, (_, at) =>
    members.flatMap((member) =>
      member.parents.slice(at, at + 1).map((parent): [Deployment, Deployment] => [parent, member]),
    ),
  );
}

/** A generation has a stack of its own, since the tool sees values in the place of references, and so no order. */
export async function withParents(
  members: Deployment[],
  openStack: (name: string) => Stack,
  folder: string,
  run: () => Promise<Failure | undefined>,
): Promise<Failure | undefined> {
  const attempt = async (step: Step, work: () => Promise<void>): Promise<Failure | undefined> => {
    try {
      return void (await work());
    } catch (cause) {
      if (cause instanceof MissingToolError) throw cause;
      return { step, message: `In what the example uses:\n${messageOf(cause)}`, folder };
    }
  };
  const removals: (() => Promise<void>)[] = [];
  let failure = await attempt('create', async () => {
    for (const [at, generation] of generationsOf(members).entries()) {
      const [stack, parents] = [openStack(`parents-${at + 1}`), generation.map(([parent]) => parent)];
      const subjects = () => parents.map(({ subject }) => subject);
      for (const [parent, member] of generation) parent.resolve(member);
      removals.unshift(async () => {
        await stack.destroy(subjects());
        const left = parents.flatMap((parent) => (parent.trial.resource.delete && parent.stored()) ?? []);
        expectNone(left.map(({ id }) => `The server still holds ${id}.`));
      });
      await stack.apply(subjects());
      expectNone(
        parents.flatMap((parent) => parent.problems().map((text) => `${parent.trial.key}: ${text}`)),
      );
    }
    for (const member of members) member.resolve(member);
  });
  failure ??= await run();
  for (const remove of removals) {
    const left = await attempt('delete', remove);
    failure ??= left;
  }
  return failure;
}
