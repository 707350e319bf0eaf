// Everything about a resource's life that needs no request.
import {
  checkRules,
  createRequest,
  containsUnknown,
  decode,
  deepEqual,
  entry,
  equivalent,
  fieldAt,
  hasKey,
  isAssignable,
  variablesOf,
  mapValues,
  observe,
  parseImportId,
  put,
  reconcile,
  resolveIdentity,
  validate,
} from '../../../../generator/core/index.js';
import type {
  Change,
  Defaults,
  FieldSpec,
  Identity,
  Maybe,
  Path,
  Problem,
  Reconciliation,
  Rule,
  Speller,
  Update,
  Values,
} from '../../../../generator/core/index.js';
import type { ResourceTable } from '../tables.js';
import { problemsOf, type Context, type Difference, type Prior } from './handler.js';
import {
  withDefaultLabels,
  withEarlierLabels,
  withEffectiveMaps,
  withMirrors,
  withPredictedMirrors,
} from './labels.js';
import { mayBeSame, placesForCheck, placesOf, storedIdentity } from './places.js';
import { predict } from './preview.js';
import { DELETION_POLICY } from './protection.js';

export interface Plan extends Reconciliation {
  identity: Identity;
  /** The program's values, after `ignoreChanges`. */
  config: Values;
  /** The values that were last applied, if known. */
  previous?: Values;
  /** The resource before an update. */
  before?: Values;
}

/** The core compares only what the server holds, but state must follow the rest too. */
function clientSideChanges(fields: FieldSpec[], desired: Maybe, state: Maybe, path: Path): Change[] {
  return fields.flatMap((field) => {
    const [wanted, held] = [entry(desired, field.name), entry(state, field.name)];
    if (field.output || field.hidden) return [];
    if (!field.clientSide) return clientSideChanges(field.fields ?? [], wanted, held, [...path, field.name]);
    // State from before the field existed has its default.
    const had = held ?? field.defaultValue;
    const isSame = deepEqual(wanted, had) || equivalent(field, wanted, had);
    return isSame
      ? []
      : [{ path: [...path, field.name], replace: field.immutable === true && held !== undefined }];
  });
}

export class Planner {
  constructor(
    private readonly resource: ResourceTable,
    private readonly context: Context,
    private readonly spell: Speller,
  ) {}

  /** The URL variables of the resource that is in state, which the provider's settings cannot move. */
  identityOf(prior: Prior): Identity {
    const [{ id, state, previous }, { places }] = [prior, this.context.settings];
    const stored = storedIdentity(this.resource, prior, places, (defaults) =>
      parseImportId(this.resource, id, defaults),
    );
    return { ...resolveIdentity(this.resource, { ...state, ...previous, ...stored }, places), ...stored };
  }

  check(config: Values, isNew: boolean): Problem[] {
    const problems = validate(this.resource, config, this.spell);
    if (problems.length > 0) return problems;
    // Hooks may refuse a value, and should do so before anything is sent.
    const dryRun = () => {
      const { desired, identity } = this.forCreate(
        config,
        placesForCheck(this.context.settings.places, isNew),
      );
      if (!containsUnknown(desired)) createRequest(this.resource, desired, identity);
    };
    return [...problemsOf(dryRun), ...this.rules(config, undefined, (rule) => isNew || !rule.needs)];
  }

  /** Refresh calls `diff` too and must not fail, so rules about changes wait for the update or its preview. */
  checkChanges({ config, changes, desired, before = {} }: Plan): Promise<void> {
    const update = { changes, desired, before };
    return this.context.report(this.rules(config, update, (rule) => rule.needs !== undefined));
  }

  private rules(config: Values, update: Update | undefined, applies: (rule: Rule) => boolean): Problem[] {
    return checkRules(
      { ...this.resource, rules: this.resource.rules?.filter(applies) },
      config,
      update,
      this.spell,
    );
  }

  private complete(config: Values, state?: Values): Values {
    const { settings } = this.context;
    const values = { ...withDefaultLabels(this.resource, config, settings, state) };
    if (fieldAt(this.resource, DELETION_POLICY)?.clientSide && entry(values, DELETION_POLICY) === undefined)
      put(values, DELETION_POLICY, settings.text(DELETION_POLICY));
    return values;
  }

  forCreate(config: Values, places: Defaults = this.context.settings.places): Plan {
    const identity = resolveIdentity(this.resource, config, places);
    return {
      ...reconcile(this.resource, { config: this.complete(config), omitted: 'reset' }, identity),
      identity,
      config,
    };
  }

  /** Compares with `live` if it is given, and otherwise with state. */
  forUpdate(prior: Prior, written: Values, live?: Values): Plan {
    const { resource, context } = this;
    const stored = this.identityOf(prior);
    const seen = live ? this.refreshed(prior, live, stored) : prior.state;
    const config = context.keepIgnored(written, seen);
    const assigned = mapValues(stored, (value, name) => (isAssignable(resource, name) ? value : undefined));
    const identity = {
      ...(assigned as Identity),
      ...resolveIdentity(resource, config, { ...context.settings.places, ...placesOf(resource, stored) }),
    };
    const versions = {
      config: this.complete(config, prior.state),
      previous:
        prior.previous && withEarlierLabels(resource, context.keepIgnored(prior.previous, seen), prior.state),
      current: {
        ...(live ? decode(resource, live, stored) : withEffectiveMaps(resource, prior.state)),
        ...this.named(stored),
      },
      omitted: 'reset' as const,
    };
    return {
      ...reconcile(resource, versions, identity),
      identity,
      config,
      previous: prior.previous,
      before: seen,
    };
  }

  private named(identity: Identity): Values {
    return mapValues(identity, (value, name) => (this.resource.identity.includes(name) ? value : undefined));
  }

  diff(prior: Prior, config: Values): Difference {
    const { resource } = this;
    const { desired, changes, identity } = this.forUpdate(prior, config);
    const stored = this.identityOf(prior);
    // The engine asks again once all is known, so a preview can show the worst.
    const worst = changes.map((change) => (change.undecided ? { ...change, replace: true } : change));
    const all = [...worst, ...clientSideChanges(resource.fields, desired, prior.state, [])];
    const canRewrite = resource.update !== undefined;
    if (prior.memo.failed && (all.length === 0 || !canRewrite))
      all.push({ path: resource.identity.slice(-1), replace: !canRewrite && prior.memo.failed === 'create' });
    if (prior.memo.owesHook && all.length === 0)
      all.push({ path: resource.identity.slice(-1), replace: false });
    // The server gives the replacement a new id, unless the program names one.
    const isAssigned = (name: string) => isAssignable(resource, name) && (entry(config, name) ?? '') === '';
    const isKept = (name: string) => !isAssigned(name) && mayBeSame(name, identity, stored);
    return {
      changes: all,
      keepsIdentity: resource.identity.every(isKept) || this.keepsKey(config, all),
      places: placesOf(resource, stored),
    };
  }

  /** A create that looks first would find the resource that it is to replace. */
  private keepsKey(config: Values, changes: Change[]): boolean {
    const { lookBeforeCreate, findBy = [], list } = this.resource;
    const names = [...variablesOf(list?.url ?? ''), ...findBy.map((path) => path.split('.')[0])];
    const isChanged = changes.some(({ path }) => names.includes(String(path[0])));
    return lookBeforeCreate === true && hasKey(this.resource, config) && !isChanged;
  }

  /** The outputs once the plan is carried out. Without `live`, they are a prediction. */
  outputs({ config, desired, identity, changes }: Plan, earlier: Values | undefined, live?: Values): Values {
    const known = this.complete(config, earlier);
    if (live) return this.stateOf(live, identity, known, config);
    const spelt = mapValues(this.named(identity), (value, name) => entry(config, name) ?? value);
    const predicted = predict(this.resource.fields, { ...desired, ...spelt }, earlier, changes);
    return withPredictedMirrors(this.resource, predicted, known, config, earlier && changes);
  }

  refreshed({ previous, state }: Prior, live: Values, identity: Identity): Values {
    const known = previous && withEarlierLabels(this.resource, previous, state);
    const values = this.stateOf(live, identity, known, previous);
    const policy =
      entry(state, DELETION_POLICY) ??
      entry(previous, DELETION_POLICY) ??
      this.context.settings.text(DELETION_POLICY);
    return policy && fieldAt(this.resource, DELETION_POLICY)?.clientSide
      ? { ...values, [DELETION_POLICY]: policy }
      : values;
  }

  /** A program may spell out defaults and stamps, so until one is known, state has all that the server holds. */
  imported(prior: Prior, live: Values, identity: Identity): { state: Values; written: Values } {
    const written = this.refreshed(prior, live, identity);
    const current = decode(this.resource, live, identity);
    return { written, state: withMirrors(this.resource, { ...written, ...current }, current) };
  }

  private stateOf(
    live: Values,
    identity: Identity,
    known: Values | undefined,
    config: Values | undefined,
  ): Values {
    const current = decode(this.resource, live, identity);
    return withMirrors(this.resource, observe(this.resource, current, known, identity), current, config);
  }
}
