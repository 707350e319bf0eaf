// Pairs each example of the base with today's, and says what its upgrade may do.
import type { TargetView } from '../../../build/project.js';
import { mapResource } from '../../../compiler/model/narrow.js';
import { toSpec } from '../../../compiler/model/spec.js';
import type { Product, Resource } from '../../../compiler/model/types.js';
import {
  decode,
  deepEqual,
  entry,
  expandFields,
  isInBody,
  jsonText,
  mapValues,
  type Values,
} from '../../../core/index.js';
import type { Scene } from '../../../targets/kit/pages/scenes.js';
import { pairResources, type Change } from '../../diff/index.js';
import type { UPGRADE } from '../results.js';
import { connectedScenes } from '../scene-run.js';
import { identityOf, labelOf, trialsOf, type Trial } from '../../../live/trials.js';

export type UpgradeStep = (typeof UPGRADE)[number];

export interface Configuration {
  trial: Trial;
  /** For an example that uses other resources. */
  scene?: Scene;
}

export interface Upgrade {
  key: string;
  old: Configuration;
  /** Today's example for the same resource, under the old key. */
  next?: Configuration;
  /** The resource as it is now, unless it is gone. */
  heir?: { product: Product; item: Resource };
  /** The new example asks for something else, or a break was acknowledged, so it may write. */
  mayWrite: boolean;
  /** Why a step does not apply. */
  skips: Partial<Record<UpgradeStep, string>>;
}

type Configured = Pick<Trial, 'product' | 'resource' | 'values'>;

export const partsOf = ({ trial, scene }: Configuration): Configured[] => scene?.steps ?? [trial];

export const pairProducts = (before: Product[], after: Product[]) => {
  const entriesOf = (products: Product[]) =>
    products.flatMap((product) => product.resources.map((item) => ({ product, item })));
  return pairResources(entriesOf(before), entriesOf(after)).pairs;
};

const bodyOf = ({ product, resource, values }: Configured) =>
  expandFields(toSpec(product, resource).fields, values, {});

/** What it asks of the server, whatever the fields are called. */
function requestOf(configured: Configured) {
  const { resource, values } = configured;
  const others = resource.fields.filter((field) => !isInBody(field) && !field.clientSide);
  return [
    bodyOf(configured),
    others
      .flatMap(({ name }) => entry(values, name) ?? [])
      .map((value) => jsonText(value))
      .sort(),
  ];
}

const asksTheSame = (a: Configured, b: Configured) =>
  deepEqual(a.values, b.values) || deepEqual(requestOf(a), requestOf(b));

function isUnchanged(old: Configuration, next: Configuration): boolean {
  if (!old.scene || !next.scene) return asksTheSame(old.trial, next.trial);
  const outline = ({ steps }: Scene) =>
    steps.map(({ label, grant }) => [label, grant?.role, grant?.member]).join();
  const { steps } = next.scene;
  return (
    outline(old.scene) === outline(next.scene) &&
    old.scene.steps.every((step, index) => asksTheSame(step, steps[index] ?? step))
  );
}

/** The old example's values in today's names, found through what they mean to the API. */
export function restated(old: Trial, next: Trial): Values {
  const readable = mapResource(next.resource, (field) => ({ ...field, returned: undefined }));
  const values = decode(toSpec(next.product, readable), bodyOf(old), identityOf(next, next.values));
  const own = new Map(next.resource.fields.map((field) => [field.name, field]));
  const outsideBody = (source: Values, isWanted: boolean) =>
    mapValues(source, (value, name) => {
      const field = own.get(name);
      return field && !field.output && !isInBody(field) === isWanted ? value : undefined;
    });
  return {
    ...outsideBody(next.values, true),
    ...outsideBody(old.values, true),
    ...outsideBody(values, false),
  };
}

function counterpart(old: Configuration, candidates: Configuration[]): Configuration | undefined {
  const alike = candidates.filter(({ scene }) => !scene === !old.scene);
  const named = alike.find(({ trial }) => trial.example === old.trial.example);
  if (old.scene) {
    // Terraform's page for a scene has no `moved` blocks.
    const kinds = (scene?: Scene) =>
      scene?.steps.map(({ product, resource }) => labelOf(product, resource)).join();
    return kinds(named?.scene) === kinds(old.scene) ? named : undefined;
  }
  if (named && asksTheSame(old.trial, named.trial)) return named;
  const idOf = ({ trial }: Configuration) => Object.values(identityOf(trial, trial.values)).sort().join();
  return [named ?? [], alike].flat().find((candidate) => idOf(candidate) === idOf(old));
}

function configurationsOf({ products }: TargetView, labels: Set<string>): Configuration[] {
  return [
    ...trialsOf(products, labels)
      .filter(({ parents, resource }) => parents.length === 0 && !resource.policyOnly)
      .map((trial) => ({ trial })),
    ...connectedScenes(products, labels).map(([trial, scene]) => ({ trial, scene })),
  ];
}

/** `labels` are resources of either side, and `changes` what `diff` found. */
export function planUpgrades(
  before: TargetView,
  after: TargetView,
  labels: Set<string>,
  changes: Change[],
): Upgrade[] {
  const target = after.target.name;
  const pairs = pairProducts(before.products, after.products);
  const heirs = new Map(pairs.map(({ before: old, after: now }) => [labelOf(old.product, old.item), now]));
  const bothLabels = (label: string) => {
    const heir = heirs.get(label);
    return heir ? [label, labelOf(heir.product, heir.item)] : [label];
  };
  const known = before.products.flatMap((product) => product.resources.map((item) => labelOf(product, item)));
  const chosen = known.filter((label) => bothLabels(label).some((one) => labels.has(one)));
  const current = configurationsOf(after, new Set(chosen.flatMap(bothLabels)));
  const intended = changes.filter(
    ({ breaks, acknowledged }) => acknowledged !== undefined && breaks.includes(target),
  );
  return configurationsOf(before, new Set(chosen)).map((old) => {
    const { key, product, resource } = old.trial;
    const heir = heirs.get(labelOf(product, resource));
    const found = counterpart(
      old,
      current.filter(({ trial }) => trial.resource === heir?.item),
    );
    const next = found && { ...found, trial: { ...found.trial, key } };
    const involved = partsOf(old).flatMap((one) => bothLabels(labelOf(one.product, one.resource)));
    const breaks = intended.filter(
      ({ path, reaches = [] }) =>
        involved.some(
          (label) =>
            `${path}.`.startsWith(`${label}.`) || label.startsWith(`${path}.`) || reaches.includes(label),
        ) || path === `provider.${target}`,
    );
    const grave = breaks.find(({ costs }) => costs[target] === 'state' || costs[target] === 'replace');
    const excuse = (change?: Change) => change && `the break is acknowledged: ${change.message}.`;
    const skips = {
      'old example': excuse(breaks[0]),
      'new example': excuse(grave) ?? (next ? undefined : 'no example makes this resource any more.'),
    };
    return { key, old, next, heir, skips, mayWrite: breaks.length > 0 || !next || !isUnchanged(old, next) };
  });
}
