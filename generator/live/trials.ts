// Chooses the examples that `verify` and `probe` run.
import { noSuch } from '../compiler/diagnostics/suggest.js';
import { DEFAULT_PROJECT, DEFAULT_REGION, DEFAULT_ZONE } from '../emulator/api/store.js';
import { fieldAt, resolveIdentity } from '../core/index.js';
import type { Defaults, Identity, ResourceSpec, Values } from '../core/index.js';
import { snakeCase } from '../compiler/model/names.js';
import { toSpec } from '../compiler/model/spec.js';
import type { Companion, ConnectedExample, Example, Product, Resource } from '../compiler/model/types.js';
import type { Subject } from '../targets/kit/driver.js';
import { examplesAlone } from '../targets/kit/pages/scenes.js';

/** What the emulator's environment gives to configurations that leave them out. */
const DEFAULTS: Defaults = { project: DEFAULT_PROJECT, region: DEFAULT_REGION, zone: DEFAULT_ZONE };

/** One example of one resource, as one target sees it. Its key is the same in every target. */
export interface Trial extends Pick<Subject, 'key' | 'product' | 'resource' | 'values'> {
  spec: ResourceSpec;
  example: string;
  updated?: Values;
  /** On a real server, what its name ends with, if it has a name of ours. */
  suffix?: string;
  /** What the example `uses`, in the order of creation. Its values and theirs may then hold references. */
  parents: (Trial & { companion: Companion })[];
}

export const familyOf = (trial: Trial): Trial[] => [...trial.parents, trial];

export const labelOf = (product: Product, resource: Resource): string => `${product.id}.${resource.name}`;

/** The labels of the resources that were asked for, as `Name` or `product.Name` in any case. */
export function chooseResources(products: Product[], wanted: string[] = []): Set<string> {
  const known = products.flatMap((product) =>
    product.resources.map((resource) => ({
      label: labelOf(product, resource),
      spellings: [resource.name, labelOf(product, resource), `${product.name}.${resource.name}`],
    })),
  );
  const plain = (name: string) => name.toLowerCase().replaceAll('_', '');
  const named = (name: string) => {
    const found = known.filter(({ spellings }) => spellings.map(plain).includes(plain(name)));
    if (found.length > 0) return found;
    const candidates = new Set(known.map(({ spellings }) => spellings[name.includes('.') ? 1 : 0] ?? ''));
    throw noSuch('Unknown resource', name, candidates);
  };
  return new Set((wanted.length > 0 ? wanted.flatMap(named) : known).map(({ label }) => label));
}

export function deletable(resource: Resource, values: Values): Values {
  const guards = resource.fields.filter(
    (field) => (field.blocksDelete || field.abandonWhen !== undefined) && !field.hidden,
  );
  return {
    ...values,
    ...Object.fromEntries(guards.map((field) => [field.name, field.abandonWhen === false])),
  };
}

export function trialOf(product: Product, resource: Resource, example: Example | ConnectedExample): Trial {
  const key = snakeCase(`${product.id} ${resource.name} ${example.name}`);
  const partOf = (part: Pick<Trial, 'product' | 'resource' | 'values'>) => ({
    product: part.product,
    resource: part.resource,
    spec: toSpec(part.product, part.resource),
    example: example.name,
    values: deletable(part.resource, part.values),
    parents: [],
  });
  return {
    ...partOf({ product, resource, values: example.values }),
    key,
    updated: example.updated && deletable(resource, example.updated),
    parents: ('companions' in example ? example.companions : []).map((companion) => ({
      ...partOf(companion),
      key: snakeCase(`${key} ${companion.name}`),
      companion,
    })),
  };
}

export function trialsOf(products: Product[], labels: Set<string>): Trial[] {
  return products.flatMap((product) =>
    product.resources
      .filter((resource) => labels.has(labelOf(product, resource)))
      .flatMap((resource) =>
        [...examplesAlone(resource), ...(resource.connectedExamples ?? [])].map((example) =>
          trialOf(product, resource, example),
        ),
      ),
  );
}

/** Lacks any part that the server assigns. */
export const identityOf = (trial: Trial, values: Values): Identity =>
  resolveIdentity(trial.spec, values, DEFAULTS);

export const hasAssignedId = ({ spec }: Trial): boolean =>
  spec.identity.some((name) => fieldAt(spec, name)?.output);
