// Gathers what the server showed of one resource, and draws the conclusions that need all of it.
import type { Field, Resource } from '../../compiler/model/types.js';
import { followPath } from '../../compiler/model/walk.js';
import {
  apiPathOf,
  asList,
  deepEqual,
  entry,
  holdsUserValue,
  isObject,
  isSameByRule,
  isUnchanged,
  isZero,
  jsonText,
  pairItems,
  textOf,
} from '../../core/index.js';
import type { Maybe, Value } from '../../core/index.js';
import type { Client, Exchange } from '../../live/client.js';
import { findingOf, type Finding, type Keys } from './findings.js';
import type { Sighting } from './lab.js';
import { explain, type Pair } from './normalisation.js';
import { isPlain } from './places.js';

const MASKED = /^([*•x]{3,}|\W*(redacted|hidden|masked)\W*)$|\*{4}/i;

type Seen = Pair & { exchanges: Exchange[] };

/** What is known of one field. */
interface Page {
  field: Field;
  /** What it held after each create that omitted it. */
  unasked: (Omit<Seen, 'sent'> & { isDerived: boolean })[];
  /** An update of something else changed it. */
  sideEffect?: Exchange[];
  /** Where it held something else than was sent. */
  mismatches: Seen[];
  wasReturned: boolean;
  /** The property of a read that held the value which was sent, if the definition does not look there. */
  echo?: { key: string; exchanges: Exchange[] };
  /** A create took a value that an update did not, and no update has set it. */
  fixed?: { why: string; exchanges: Exchange[] };
  /** No update brought its default back. */
  staysSet?: Exchange[];
}

type Visit = (field: Field, sent: Maybe, held: Maybe, before: Maybe) => void;

function walk(fields: Field[], sent: Maybe, held: Maybe, before: Maybe, visit: Visit): void {
  for (const field of fields.filter(isPlain)) {
    const [own, now, was] = [sent, held, before].map((values) => entry(values, field.name));
    const isOpen =
      own !== undefined ||
      (field.whenEmpty !== 'keep' && !field.whenOmitted && !field.fields?.some(({ required }) => required));
    const items =
      field.item?.fields && asList(own).length > 0 ? pairItems(field, asList(own), asList(now)) : [undefined];
    if (field.fields?.length && isOpen && !field.returned && (now !== undefined || own === undefined))
      walk(field.fields, own, now, was, visit);
    else if (items.includes(undefined) || items.length !== asList(now).length) visit(field, own, now, was);
    else
      for (const [at, index = 0] of items.entries())
        walk(field.item?.fields ?? [], asList(own)[at], asList(now)[index], asList(was)[index], visit);
  }
}

const NO_SCOPE = { identity: {}, current: {} };

/** Whether the packages, as the definition stands, would see no difference. */
export function agrees(
  field: Field,
  sent: Value,
  held: Maybe,
  scope: Parameters<typeof isUnchanged>[3] = NO_SCOPE,
): boolean {
  if (field.returned === 'never' || (field.returned && isZero(held))) return true;
  if (isZero(sent) && (field.whenEmpty === 'unset' || sent === '') && field.whenOmitted) return true;
  return isSameByRule(field, sent, held) || isUnchanged(field, sent, held ?? null, scope);
}

export class Notebook {
  private readonly pages = new Map<string, Page>();
  private readonly noted = new Map<string, Finding>();
  /** The fields whose values have been tried, and those for which none was taken. */
  readonly tried = new Set<string>();
  readonly untried = new Set<string>();
  readonly required = new Set<string>();

  constructor(
    readonly resource: Resource,
    private readonly client: Client,
  ) {}

  page(field: Field): Page {
    const page = this.pages.get(field.path) ?? { field, unasked: [], mismatches: [], wasReturned: false };
    this.pages.set(field.path, page);
    return page;
  }

  finding(field: Field | undefined, keys: Keys, why: string, exchanges: Exchange[]): Finding {
    return findingOf(this.client, this.resource, field, keys, why, exchanges);
  }

  note(...parts: Parameters<Notebook['finding']>): void {
    const [field, keys, why] = parts;
    const topic = [field?.path, Object.keys(keys).join() || why].join();
    if (!this.noted.has(topic)) this.noted.set(topic, this.finding(...parts));
  }

  add(finding: Finding): void {
    this.noted.set(jsonText([finding.example, finding.keys]), finding);
  }

  afterCreate(sighting: Sighting): void {
    const { config, held, exchanges } = sighting;
    this.findEchoes(sighting);
    if (!held) return;
    const texts = (value: Maybe): string[] =>
      typeof value === 'object' && value ? Object.values(value).flatMap(texts) : [textOf(value)];
    const given = texts(config).filter((text) => text.length > 5);
    this.walk(config, held, undefined, (field, sent, now) => {
      const page = this.page(field);
      page.wasReturned ||= now !== undefined;
      if (sent === undefined)
        page.unasked.push({
          held: now,
          exchanges,
          isDerived: given.some((text) => textOf(now).includes(text)),
        });
      else if (!agrees(field, sent, now)) page.mismatches.push({ sent, held: now, exchanges });
    });
  }

  /** `changed` is the field that the update was about. */
  afterUpdate(sighting: Sighting, before: Maybe, changed: Field): void {
    const { config, held, exchanges } = sighting;
    this.findEchoes(sighting);
    this.walk(config, held, before, (field, sent, now, was) => {
      const page = this.page(field);
      page.wasReturned ||= now !== undefined;
      const isRelated =
        `${changed.path}.`.startsWith(`${field.path}.`) || field.path.startsWith(`${changed.path}.`);
      if (!held || isRelated || deepEqual(now, was)) return;
      const isShuffled =
        Array.isArray(now) && deepEqual(now.map(jsonText).sort(), asList(was).map(jsonText).sort());
      if (sent !== undefined && isShuffled && !agrees(field, sent, now))
        page.mismatches.push({ sent, held: now, exchanges });
      if (sent !== undefined || isShuffled || !this.isUnexplained(field, now, held)) return;
      // Setting a part of an object makes the server fill in the other parts.
      if (field.path.split('.')[0] === changed.path.split('.')[0])
        page.unasked.push({ held: now, exchanges, isDerived: was !== undefined });
      else page.sideEffect ??= exchanges;
    });
  }

  /** What every create that omitted the field gave it, if that is one value and owes nothing to the others. */
  constantDefault(field: Field): Maybe {
    const { unasked } = this.page(field);
    const first = unasked[0]?.held;
    const isConstant =
      unasked.length > 1 && unasked.every(({ held, isDerived }) => !isDerived && deepEqual(held, first));
    const canBeWritten =
      field.type !== 'Time' &&
      !this.isSecret(field) &&
      field.kind !== 'map' &&
      ![first].flat().some(isObject);
    return isConstant && canBeWritten && this.isUnexplained(field, first) ? first : undefined;
  }

  /** The fields that hold something although nobody set them. */
  get filledIn(): Page[] {
    return [...this.pages.values()].filter(
      (page) => page.sideEffect ?? page.unasked.some(({ held }) => !isZero(held)),
    );
  }

  isSecret(field: Field): boolean {
    return field.sensitive === true || this.client.secrets.isSecret(field.name);
  }

  /** Where the server held something else than was sent, and no key says why. */
  unexplained(field: Field): Seen[] {
    const page = this.page(field);
    return this.isUnreturned(page) || page.echo
      ? []
      : page.mismatches.filter((pair) => !this.explained(page).includes(pair));
  }

  conclusions(): Finding[] {
    for (const page of this.pages.values()) {
      this.concludeOmitted(page);
      this.concludeMismatches(page);
    }
    const order = (finding: Finding) => [...this.pages.keys()].indexOf(finding.field ?? '');
    return [...this.noted.values()].sort((a, b) => order(a) - order(b));
  }

  private walk(sent: Maybe, held: Maybe, before: Maybe, visit: Visit): void {
    const { fields, identity } = this.resource;
    walk(
      fields.filter(({ name }) => !identity.includes(name)),
      sent,
      held,
      before,
      visit,
    );
  }

  private findEchoes({ config, held, live = {}, exchanges }: Sighting): void {
    const inputs = this.resource.fields.filter((field) => !field.output);
    for (const field of inputs.filter(isPlain)) {
      const sent = entry(config, field.name);
      if (
        isZero(sent) ||
        entry(held, field.name) !== undefined ||
        this.resource.identity.includes(field.name)
      )
        continue;
      // Only a distinctive text under another key is no coincidence.
      const isOwn = (key: string) =>
        key === apiPathOf(field) ||
        (textOf(sent).length > 5 &&
          !inputs.some(
            (one) => apiPathOf(one) === key || (one !== field && deepEqual(config[one.name], sent)),
          ));
      const key = Object.keys(live).find((one) => isOwn(one) && deepEqual(live[one], sent));
      if (key) this.page(field).echo ??= { key, exchanges };
    }
  }

  private isUnexplained(field: Field, held: Maybe, current: Maybe = {}): boolean {
    const hasDefault =
      field.defaultValue !== undefined ||
      field.defaultFrom ||
      field.serverDefaultFrom ||
      field.required ||
      field.returned === 'never';
    return (
      !hasDefault && holdsUserValue(field, held, { identity: {}, current: isObject(current) ? current : {} })
    );
  }

  private concludeOmitted({ field, unasked, sideEffect, staysSet, mismatches }: Page): void {
    // The server adds those entries whether or not users give any.
    if (field.kind === 'map' && explain(field, mismatches)) return;
    const shown = unasked.find(({ held }) => this.isUnexplained(field, held));
    const constant = this.constantDefault(field);
    const isSentBack = !this.resource.update?.mask;
    if (sideEffect && isSentBack && this.resource.update?.updateStyle !== 'changes')
      this.note(field, { stamp: true }, 'The server changes it when other fields change.', sideEffect);
    else if (staysSet)
      this.note(field, { default_from_api: true }, 'Once it is set, no update takes it away.', staysSet);
    else if (constant !== undefined && !sideEffect)
      this.note(
        field,
        { server_default: constant },
        'The server gives it this value when it is omitted.',
        shown?.exchanges ?? [],
      );
    else if (shown ?? sideEffect)
      this.note(
        field,
        { default_from_api: true },
        'The server chooses a value when it is omitted.',
        shown?.exchanges ?? sideEffect ?? [],
      );
  }

  private isUnreturned({ field, mismatches, wasReturned }: Page): boolean {
    // A block is more likely to count only beside some other field.
    return (!wasReturned && !field.fields) || mismatches.every(({ held }) => MASKED.test(textOf(held)));
  }

  private explained({ field, mismatches }: Page): Seen[] {
    // In an item of a list, another value of an enum may only lack the fields that go with it.
    const isInList = followPath(this.resource, field.path)
      .trail.slice(0, -1)
      .some(({ item }) => item);
    const alone = mismatches.filter((pair) => !(isInList && field.enumValues) && explain(field, [pair]));
    return explain(field, alone) ? alone : [];
  }

  private concludeMismatches(page: Page): void {
    const { field, mismatches, wasReturned, echo, fixed } = page;
    if (fixed) this.note(field, { immutable: true }, fixed.why, fixed.exchanges);
    if (echo && !wasReturned) {
      const keys = {
        ...(field.returned === 'never' && { ignore_read: false }),
        ...(echo.key !== apiPathOf(field) && { read_name: echo.key }),
      };
      return this.note(field, keys, `A read returns it, as ${echo.key}.`, echo.exchanges);
    }
    if (mismatches[0] && this.isUnreturned(page))
      return this.note(field, { ignore_read: true }, 'The server never returns it.', mismatches[0].exchanges);
    const [pairs, [other]] = [this.explained(page), this.unexplained(field)];
    const found = explain(field, pairs);
    if (found) this.note(field, found.keys, found.why, pairs[0]?.exchanges ?? []);
    if (other) this.note(field, {}, 'The server took a value, but holds another.', other.exchanges.slice(-2));
  }
}
