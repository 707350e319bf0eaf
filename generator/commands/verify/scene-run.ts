// Runs an example that uses other resources, in the very words of its page.
import { messageOf } from '../../core/failures.js';
import { asList, decode, entry, fillName } from '../../core/index.js';
import type { Product } from '../../compiler/model/types.js';
import type { Emulator, StoredResource } from '../../emulator/index.js';
import type { Performance } from '../../targets/kit/driver.js';
import { scenesOf, type Scene } from '../../targets/kit/pages/scenes.js';
import { MissingToolError } from '../../targets/kit/tools/index.js';
import { unmetValues } from './expectation.js';
import { withReferents, type Made } from '../../live/references.js';
import type { Failure, Step } from './results.js';
import { deletable, hasAssignedId, identityOf, labelOf, trialOf, type Trial } from '../../live/trials.js';

export function connectedScenes(products: Product[], labels: Set<string>): [Trial, Scene][] {
  return products.flatMap((product) =>
    product.resources
      .filter((resource) => resource.connectedExamples && labels.has(labelOf(product, resource)))
      .flatMap((resource) =>
        scenesOf(product, resource)
          .filter(({ companions }) => companions.length > 0)
          .map((scene): [Trial, Scene] => {
            const steps = scene.steps.map((step) => ({
              ...step,
              values: deletable(step.resource, step.values),
            }));
            return [trialOf(product, resource, scene.example), { ...scene, steps }];
          }),
      ),
  );
}

function expectCreated(scene: Scene, emulator: Emulator): void {
  const made = new Map<string, Omit<Made, 'companion'> & { stored: StoredResource }>();
  for (const step of scene.steps) {
    const { label, product, resource, grant } = step;
    if (grant) {
      const isGranted = asList(entry(made.get(grant.parent.name)?.stored.policy, 'bindings')).some(
        (binding) =>
          entry(binding, 'role') === grant.role && asList(entry(binding, 'members')).includes(grant.member),
      );
      if (!isGranted) throw new Error(`${grant.member} lacks ${grant.role} on ${grant.parent.name}.`);
      continue;
    }
    const earlier = scene.companions.flatMap((companion) => {
      const found = made.get(companion.name);
      return found ? [{ ...found, companion }] : [];
    });
    const [trial, config] = [
      trialOf(product, resource, scene.example),
      withReferents(resource, step.values, earlier),
    ];
    const taken = [...made.values()].map(({ stored }) => stored.id);
    const id = hasAssignedId(trial) ? undefined : fillName(resource.idFormat, identityOf(trial, config));
    const [best] = emulator
      .stored({ product: product.id, resource: resource.name })
      .filter((stored) => (id === undefined ? !taken.includes(stored.id) : stored.id === id))
      .map((stored) => {
        const held = decode(trial.spec, stored.body, stored.identity);
        return { stored, id: stored.id, config, held, unmet: unmetValues(resource, config, undefined, held) };
      })
      .sort((a, b) => a.unmet.length - b.unmet.length);
    if (!best) throw new Error(`The server does not hold ${id ?? label}.`);
    if (best.unmet.length > 0) throw new Error([`In ${label}:`, ...best.unmet].join('\n'));
    made.set(label, best);
  }
  const { length } = emulator.stored();
  if (length > made.size) throw new Error(`The server holds ${length} resources in place of ${made.size}.`);
}

function expectDeleted({ steps }: Scene, emulator: Emulator): void {
  const left = steps
    .filter(({ resource }) => resource.delete)
    .flatMap(({ product, resource }) => emulator.stored({ product: product.id, resource: resource.name }));
  if (left[0]) throw new Error(`The server still holds ${left[0].id}.`);
}

export async function perform(
  scene: Scene,
  performance: Performance,
  emulator: Emulator,
): Promise<Failure | undefined> {
  let step: Step = 'create';
  try {
    await performance.apply();
    expectCreated(scene, emulator);
    step = 'second run';
    const pending = await performance.pending();
    if (pending.length > 0) throw new Error(`Another run would change it: ${pending.join(', ')}`);
    step = 'delete';
    await performance.destroy();
    expectDeleted(scene, emulator);
    return undefined;
  } catch (cause) {
    if (cause instanceof MissingToolError) throw cause;
    return { step, message: messageOf(cause) };
  }
}
