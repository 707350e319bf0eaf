// Rewrites a reference to one attribute of a migrated resource, so that it keeps its value.
import { isReserved, type ConversionName } from '../../formats/mapping/index.js';
import type { Field } from '../../compiler/model/types.js';
import type { Counterpart, MappedType } from './counterparts.js';
import { Untranslatable } from './findings.js';
import type { Edit, Span, Step } from '../../formats/hcl/syntax.js';
import { firstItemText, follow, literalKey, pathText } from './paths.js';
import { hclNameOf, hasFields, type Route, type Target } from './routes.js';

export interface Reference extends Span {
  /** The text that gives the instance, under its new type. */
  instance: string;
  /** The steps that come after that. */
  steps: Step[];
  /** Every step, to tell whether there is a splat. */
  allSteps: Step[];
}

/** What turns the new attribute's value back into the old one's. */
const INVERSES: Partial<Record<ConversionName, string>> = { int64: 'tonumber', last_segment: 'basename' };

const COMMON_ATTRIBUTES = ['deletion_policy', 'timeouts'];

function requireSingle({ allSteps }: Reference): void {
  if (allSteps.some(({ kind }) => kind === 'splat'))
    throw new Untranslatable(
      'this value has to be converted, which a splat cannot do',
      'Use a `for` expression.',
    );
}

/** The id changes its form, and whatever holds the old one might be replaced if it saw the new. */
function oldId(reference: Reference, { from, mapping }: MappedType): Edit[] {
  requireSingle(reference);
  if (reference.instance.includes(`${from}.`))
    throw new Untranslatable('this id is selected by another such resource');
  const nameOf = (name: string) =>
    mapping.to.resource.fields
      .filter((field) => field.name === name)
      .map(hclNameOf)
      .join();
  const id = mapping.from.resource.idFormat.replace(
    /\{\{%?(\w+)\}\}/g,
    (_match, name: string) => `\${${reference.instance}.${nameOf(name)}}`,
  );
  return [{ start: reference.start, end: reference.end, text: `"${id}"` }];
}

/** Also gives how many further steps the target stands for. */
function targetFor(
  route: Route,
  key: string | undefined,
  { mapping }: MappedType,
): [Partial<Target> | undefined, number] {
  if (route.entries.length === 0) return [hasFields(route.field) ? undefined : route.target, 0];
  const entries = route.entries.filter(({ rule }) => rule.key === key);
  if (entries.length > 0) return [entries.length === 1 ? entries[0] : undefined, 1];
  return [key === undefined || isReserved(mapping, key) ? undefined : route.target, 0];
}

const repeatsProject = (field: Field) => field.compare === 'project' && field.defaultFrom !== undefined;

function mappedAttribute(reference: Reference, type: MappedType, text: string): Edit[] {
  const { steps, allSteps, start, end } = reference;
  const first = firstItemText(allSteps, text);
  const { route, own, rest, edits } = follow(type.routes, steps, first);
  if (repeatsProject(route.field)) return [{ start: steps[0]?.start ?? end, end, text: '.project' }];
  const [{ rule, to } = {}, taken] = targetFor(route, literalKey(rest[0]), type);
  const inverse = rule?.convert && INVERSES[rule.convert];
  const isConverted =
    rule?.convert !== undefined || rule?.values !== undefined || rule?.constant !== undefined;
  if (!to || to.some(({ every, pick }) => every ?? pick) || (isConverted && !inverse)) {
    const advice = 'Refer to a single attribute that both have, or migrate this resource by hand.';
    throw new Untranslatable(
      `${type.to} has no attribute with the same value as this "${hclNameOf(route.field)}"`,
      advice,
    );
  }
  const renamed = [
    ...edits,
    { start: own.start, end: (rest[taken - 1] ?? own).end, text: pathText(to, first) },
  ];
  if (!inverse) return renamed;
  requireSingle(reference);
  return [{ start, end: start, text: `${inverse}(` }, ...renamed, { start: end, end, text: ')' }];
}

/** `text` is the file's. Throws `Untranslatable`. */
export function attributeEdits(reference: Reference, type: Counterpart, text: string): Edit[] {
  const [step] = reference.steps;
  const name = literalKey(step) ?? '';
  if (type.kind === 'iam')
    return step && name === type.parentArgument.from ? [{ ...step, text: `.${type.parentArgument.to}` }] : [];
  if (COMMON_ATTRIBUTES.includes(name)) return [];
  if (name === 'id')
    return type.mapping.from.resource.idFormat === type.mapping.to.resource.idFormat
      ? []
      : oldId(reference, type);
  // After `.*`, a bracket indexes the whole result, so it cannot be moved or dropped.
  const legacySplat = reference.allSteps.findIndex(
    ({ kind, start }) => kind === 'splat' && text[start] === '.',
  );
  const bracket = reference.allSteps.findIndex(
    ({ start }, index) => index > legacySplat && text[start] === '[',
  );
  if (legacySplat >= 0 && bracket >= 0 && bracket < reference.allSteps.length - 1)
    throw new Untranslatable('this mixes ".*" with brackets', 'Write the splat as [*].');
  return mappedAttribute(reference, type, text);
}
