// `verify --base`: builds both sides' packages, and runs today's on the state that the base's leave.
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { generate } from '../../../build/generate.js';
import type { Project, TargetView } from '../../../build/project.js';
import { MANIFEST_NAME } from '../../../build/write/manifest.js';
import { groupBy } from '../../../compiler/collections.js';
import { InputError, UsageError } from '../../../compiler/diagnostics/diagnostic.js';
import { productIds } from '../../../compiler/load/layout.js';
import { messageOf } from '../../../core/failures.js';
import type { Successor } from '../../../emulator/index.js';
import { newFolder } from '../../../targets/kit/scratch.js';
import { MissingToolError } from '../../../targets/kit/tools/index.js';
import { renamedVariables, withComparison, type Comparison } from '../../diff/index.js';
import { runIsolating } from '../isolate.js';
import type { Check, Failure, Verification } from '../results.js';
import { checkFor, intoStacks } from '../subjects.js';
import { chooseResources } from '../../../live/trials.js';
import { ensureTools, inWorkFolder, runAll, type VerifyOptions } from '../verify.js';
import { pairProducts, partsOf, planUpgrades, type Upgrade } from './plan.js';
import { UpgradeRun, type Release, type UpgradeJob } from './stack.js';

function successorsIn({ before, after }: Comparison): Map<string, Successor> {
  return new Map(
    pairProducts(before.products, after.products).map(({ before: old, after: now }) => [
      `${old.product.id}/${old.item.name}`,
      {
        kind: `${now.product.id}/${now.item.name}`,
        variables: renamedVariables({ before: old.item, after: now.item }),
      },
    ]),
  );
}

/** A stack's members take each step together, and a scene is a program by itself. */
function intoGroups(upgrades: Upgrade[]): Upgrade[][] {
  const courseOf = ({ key, old, mayWrite, skips }: Upgrade) =>
    old.scene ? key : [mayWrite, ...Object.values(skips).map(Boolean)].join();
  return [...groupBy(upgrades, courseOf).values()].flatMap((group) =>
    intoStacks(group.map(({ old }) => old.trial)).map((trials) =>
      group.filter(({ old }) => trials.includes(old.trial)),
    ),
  );
}

class TargetUpgrade {
  readonly upgrades: Upgrade[];
  readonly traffic = { requests: 0, faults: 0 };
  readonly name: string;

  constructor(
    private readonly options: VerifyOptions,
    private readonly comparison: Comparison,
    readonly views: Record<'before' | 'after', TargetView>,
    labels: Set<string>,
  ) {
    this.name = views.after.target.name;
    this.upgrades = planUpgrades(views.before, views.after, labels, comparison.changes);
  }

  private readonly progress = (message: string) => this.options.progress?.(`${this.name}: ${message}`);

  private productsIn({ root }: Project): string[] {
    const used = this.upgrades.flatMap(({ old, next = old, heir }) => [
      ...[old, next].flatMap(partsOf),
      ...(heir ? [heir] : []),
    ]);
    return productIds(root).filter((id) => used.some(({ product }) => product.id === id));
  }

  /** When the tool itself has changed, only the committed output is what users have. */
  private copyCommitted(into: string): boolean {
    const { base, isToolChanged } = this.comparison;
    if (!isToolChanged || this.options.apiVersion) return false;
    base.fetch([`out/${this.name}`]);
    const folder = join(base.folder, 'out', this.name);
    if (!existsSync(join(folder, MANIFEST_NAME))) return false;
    cpSync(folder, into, { recursive: true });
    return true;
  }

  private async build(side: 'before' | 'after', folder: string): Promise<Release> {
    const { name, options, comparison, progress } = this;
    const [view, { root }, products] = [
      this.views[side],
      comparison[side],
      this.productsIn(comparison[side]),
    ];
    const [asBase, out] = [side === 'before', join(folder, 'out')];
    const baseOf = asBase ? comparison.after.root : undefined;
    progress(asBase ? "build the base's package" : "build today's package");
    if (!(asBase && this.copyCommitted(join(out, name))))
      await generate({ root, targets: [name], products, apiVersion: options.apiVersion, out, baseOf });
    const driver = options.drivers?.[name] ?? (await view.target.loadDriver());
    const setup = { view, packageFolder: join(out, name), workFolder: newFolder(folder, 'build'), progress };
    const ofToday = asBase ? {} : { discovery: options.discovery, successors: successorsIn(comparison) };
    return { view, installation: await driver.install(setup), emulator: { root, products, ...ofToday } };
  }

  private failing(upgrades: Upgrade[], failure: Failure): Check[] {
    return upgrades.map(({ old }) => ({ ...checkFor(old.trial, this.name), failure }));
  }

  /** A change may be what mends its base, which then has no users to upgrade. */
  private excuseBase(check: Check): Check {
    const { failure, ...rest } = check;
    const isTouched = this.comparison.affected.some((id) => check.resource.startsWith(`${id}.`));
    if (failure?.step !== 'create' || !isTouched) return check;
    return {
      ...rest,
      skipped: [{ step: 'create', reason: `the base's own package fails.\n${failure.message}` }],
    };
  }

  /** Those that need no tool: the resource is gone, or neither step applies. */
  private settled({ old, heir, skips }: Upgrade): Check | undefined {
    const check = checkFor(old.trial, this.name);
    const reason = skips['old example'];
    if (reason) return skips['new example'] ? { ...check, skipped: [{ step: 'create', reason }] } : undefined;
    return heir
      ? undefined
      : { ...check, failure: { step: 'old example', message: "Today's package lacks this resource." } };
  }

  async run(folder: string): Promise<Check[]> {
    const checks = this.upgrades.flatMap((upgrade) => this.settled(upgrade) ?? []);
    const left = this.upgrades.filter((upgrade) => !this.settled(upgrade));
    if (left.length === 0) return checks;
    let [before, job]: [Release?, UpgradeJob?] = [];
    try {
      before = await this.build('before', join(folder, 'base'));
      job = {
        before,
        after: await this.build('after', folder),
        traffic: this.traffic,
        progress: this.progress,
      };
    } catch (cause) {
      if (cause instanceof MissingToolError || (before && cause instanceof InputError)) throw cause;
      const failure = { step: before ? 'build' : 'create', message: messageOf(cause), folder } as const;
      return [...checks, ...this.failing(left, failure).map((check) => this.excuseBase(check))];
    }
    let count = 0;
    const run = (members: Upgrade[]) => new UpgradeRun(job, members, join(folder, `stack-${++count}`)).run();
    for (const group of intoGroups(left)) checks.push(...(await runIsolating(group, run)));
    return checks.map((check) => this.excuseBase(check));
  }
}

export async function verifyUpgrades(options: VerifyOptions, base: string): Promise<Verification> {
  if (options.faultRate) throw new UsageError('--base counts requests, so it cannot go with --fault-rate.');
  return withComparison(options, base, 'chosen', async (comparison) => {
    const { before, after, broken } = comparison;
    for (const [id, problem] of broken)
      options.progress?.(`${id} is left out, since it has errors at the base: ${problem}`);
    const labels = chooseResources([...before.products, ...after.products], options.resources);
    const views = after.views.flatMap((view, index) =>
      view.target.traits.includes('runtime') ? { before: before.views[index] ?? view, after: view } : [],
    );
    if (views.length === 0)
      throw new UsageError('--base needs a target whose real tool can be run: none of the chosen ones can.');
    const targets = views
      .map((pair) => new TargetUpgrade(options, comparison, pair, labels))
      .filter(({ upgrades }) => upgrades.length > 0);
    await ensureTools(
      targets.map((target) => target.views.after),
      options,
    );
    return inWorkFolder(options, async (folder) => ({
      checks: (await runAll(targets.map((target) => () => target.run(join(folder, target.name))))).flat(),
      traffic: Object.fromEntries(targets.map(({ name, traffic }) => [name, traffic])),
    }));
  });
}
