// Changes each field and takes it away again.
import { deepEqual, isZero, reconcile, updateRequests, type Value, type Values } from '../../core/index.js';
import type { Exchange } from '../../live/client.js';
import { namingFields } from '../../live/own-names.js';
import { candidatesFor, needsMadeUpId } from './candidates.js';
import type { Keys } from './findings.js';
import type { Lab, Sighting } from './lab.js';
import { explain } from './normalisation.js';
import { agrees, type Notebook } from './notebook.js';
import { isAllowed, placesIn, valueIn, withValue, type Place } from './places.js';

/** A new value in such a field may rename the resource. */
const MAY_RENAME = /^(new_?)?(name|user_?name|login|slug|key|path)$/i;

const SAYS_FIXED =
  /immutable|read.?only|(cannot|can't|not) be (changed|updated|modified)|cannot (change|update|modify)/i;

/** A value, and what came of sending it. */
export interface Settable extends Place {
  value: Value;
  exchanges: Exchange[];
}

export class Changes {
  /** For each field, the first value that an update has set. */
  readonly settable: Settable[] = [];
  /** The values that neither an update nor a create took. */
  readonly refused: Settable[] = [];
  private readonly base: Values;

  constructor(
    private readonly lab: Lab,
    private readonly notebook: Notebook,
    /** False if the server refuses even an update that changes nothing. */
    private readonly canUpdate: boolean,
  ) {
    this.base = lab.trial.values;
  }

  async run(fixed: string[]): Promise<void> {
    const { lab, notebook, base } = this;
    for (const place of placesIn(notebook.resource, base)) {
      const { path } = place.field;
      if (notebook.tried.has(path) || fixed.includes(path)) continue;
      const groups = this.candidates(place).map((group) =>
        group.filter((value) => isAllowed(lab.trial.spec, withValue(base, place, value))),
      );
      if (groups.flat().length > 0) notebook.tried.add(path);
      notebook.untried.add(path);
      this.keepOthersOut();
      const own = {
        whenOmitted: place.field.whenOmitted,
        serverDefault: notebook.constantDefault(place.field) ?? place.field.serverDefault,
      };
      await lab.supposing(lab.specField(path), own, async () => {
        for (const group of groups) await this.tryUntilTaken(place, group);
      });
    }
  }

  /** What the server fills in is not sent back, or it could hide what an update does. */
  private keepOthersOut(): void {
    const isPut = !this.lab.trial.spec.update?.updateStyle;
    for (const { field } of this.notebook.filledIn)
      if (field.defaultValue === undefined)
        this.lab.specField(field.path).whenOmitted = isPut ? 'keep' : 'ignore';
  }

  private candidates(place: Place): Value[][] {
    if (needsMadeUpId(this.lab.trial.product, place, this.base)) return [];
    const { field, path } = place;
    const { suffix, updated, resource } = this.lab.trial;
    const usual = field.item ? undefined : this.notebook.page(field).unasked[0]?.held;
    const present = valueIn(this.base, path) ?? field.defaultValue ?? usual;
    const isName =
      namingFields(resource).includes(field) ||
      (path.length === 1 && field.type === 'String' && MAY_RENAME.test(field.name));
    if (isName) return suffix ? [[`Renamed${suffix}`, `renamed${suffix}`]] : [];
    const known = valueIn(updated, path);
    return candidatesFor(this.lab.trial.product, field, present, [known]);
  }

  private async tryUntilTaken(place: Place, values: Value[]): Promise<void> {
    for (const value of values)
      if (await this.isTaken(place, value)) return void this.notebook.untried.delete(place.field.path);
  }

  private async isTaken(place: Place, value: Value): Promise<boolean> {
    const { lab, notebook } = this;
    const { field, path, trail } = place;
    const config = withValue(this.base, place, value);
    const [top = field] = trail;
    const isMutable =
      this.canUpdate &&
      (lab.trial.spec.update ?? top.updateCall) &&
      !trail.some(({ immutable }) => immutable);
    const before = isMutable ? (await lab.current()).held : undefined;
    const update = isMutable ? await lab.update(config) : undefined;
    if (update) notebook.afterUpdate(update, before, field);
    const [sent = value, held] = [valueIn(update?.config, path), valueIn(update?.held, path)];
    const isSet =
      update?.held &&
      (agrees(field, sent, held) || (!deepEqual(held, valueIn(before, path)) && !isZero(held)));
    if (update && isSet) {
      if (!agrees(field, sent, held))
        notebook.page(field).mismatches.push({ sent, held, exchanges: update.exchanges });
      if (!this.settable.some((one) => one.field === field)) {
        this.settable.push({ ...place, value, exchanges: update.exchanges });
        notebook.page(field).fixed = undefined;
        await this.remove(place, config);
      }
    }
    if (before) await this.restore(before);
    if (isSet) return true;
    const created = await lab.tryCreate(config);
    notebook.afterCreate(created);
    if (update && created.held) await this.judgeFixed(place, update, created, before ?? {});
    if (!created.held) this.refused.push({ ...place, value, exchanges: (update ?? created).exchanges });
    if (update?.held && !created.held && held === undefined && !notebook.page(field).wasReturned)
      notebook.page(field).mismatches.push({ sent, held, exchanges: update.exchanges });
    return created.held !== undefined;
  }

  /** A create has taken a value that an update refused or ignored. */
  private async judgeFixed(place: Place, update: Sighting, created: Sighting, usual: Values): Promise<void> {
    const { field, path } = place;
    if (this.settable.some((one) => one.field === field)) return;
    const [sent = null, held] = [valueIn(created.config, path), valueIn(created.held, path)];
    const isKept =
      agrees(field, sent, held) ||
      (!deepEqual(held, valueIn(usual, path)) && !field.enumValues && explain(field, [{ sent, held }]));
    if (!isKept && update.held) return;
    // Something else in the same block may forbid any change, as a revision's name does.
    const complaint = update.exchanges.at(-1)?.reply.body ?? '';
    if (!update.held && path.length > 1 && !SAYS_FIXED.test(complaint))
      return void this.notebook.tried.delete(field.path);
    // The refusal says nothing of this value if the same update is refused without it too.
    const changes = [{ path, replace: false }];
    const control =
      !update.held &&
      (await this.lab.update(this.base, ({ spec, live = {}, identity, trial, held }) => {
        const { desired } = reconcile(
          spec,
          { config: trial.values, current: held, omitted: 'keep' },
          identity,
        );
        return updateRequests(spec, { desired, changes }, live, identity);
      }));
    if (control && !control.held) return;
    const filled = this.notebook.filledIn.map((page) => page.field.path).filter((name) => name in usual);
    if (update.held && filled.length > 0) {
      const full = withValue(
        { ...Object.fromEntries(filled.map((name) => [name, usual[name] ?? null])), ...this.base },
        place,
        sent,
      );
      const again = await this.lab.update(full);
      await this.lab.discard();
      const why = `An update sets it only beside other fields. The second here also sent ${filled.join(', ')}.`;
      if (again.held && agrees(field, sent, valueIn(again.held, path)))
        return this.notebook.note(field, {}, why, [...update.exchanges, ...again.exchanges]);
    }
    const why = `A create takes a value that an update ${update.held ? 'ignores' : 'refuses'}.`;
    this.notebook.page(field).fixed ??= { why, exchanges: [...update.exchanges, ...created.exchanges] };
  }

  private async remove(place: Place, set: Values): Promise<void> {
    const { lab, notebook } = this;
    const { field, path } = place;
    const [config, spec, { update }] = [
      withValue(set, place, undefined),
      lab.specField(field.path),
      lab.trial.spec,
    ];
    const page = notebook.page(field);
    const isChosen = notebook.filledIn.includes(page) && spec.serverDefault === undefined;
    if (isChosen || field.whenOmitted || field.returned || !isAllowed(lab.trial.spec, config)) return;
    if (notebook.required.has(field.path) || namingFields(notebook.resource).includes(field)) return;
    const usual = spec.defaultValue ?? spec.serverDefault;
    const isCleared = ({ held }: Sighting) => {
      const now = valueIn(held, path);
      return held !== undefined && (usual === undefined ? isZero(now) : agrees(field, usual, now));
    };
    const first = await lab.update(config);
    if (isCleared(first) || field.defaultFrom || field.serverDefaultFrom) return;
    const nullable = !field.nullable;
    const [owner, traits, keys, why]: [object | undefined, object, Keys, string] = update?.updateStyle
      ? [
          spec,
          { nullable },
          { nullable },
          nullable ? 'Only null takes it away.' : 'Null does not take it away, but its zero does.',
        ]
      : [
          update?.mask ? undefined : update,
          { updateStyle: 'merge' },
          { update_style: 'merge' },
          'An update keeps the fields that it omits.',
        ];
    if (owner) {
      await lab.update(set);
      const next = await lab.supposing(owner, traits, () => lab.update(config));
      if (isCleared(next)) {
        Object.assign(owner, traits);
        return notebook.note(owner === spec ? field : undefined, keys, why, [
          ...first.exchanges,
          ...next.exchanges,
        ]);
      }
    }
    page.staysSet = first.exchanges;
  }

  /** The next field starts from the example again, on a new resource if need be. */
  private async restore(before: Values): Promise<void> {
    const { held } = await this.lab.update(this.base);
    const isBack = ({ field, path }: Place) => {
      const [now, was] = [valueIn(held, path), valueIn(before, path)];
      return (
        field.type === 'Time' ||
        (isZero(now) && isZero(was)) ||
        agrees({ ...field, unordered: true }, was ?? null, now)
      );
    };
    if (!held || !placesIn(this.notebook.resource, this.base).every(isBack)) await this.lab.discard();
  }
}
