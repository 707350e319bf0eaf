// Makes examples fit for a real server: with the user's values, and under names that nothing else has.
import { createHash, randomBytes } from 'node:crypto';
import { UsageError } from '../compiler/diagnostics/diagnostic.js';
import { noSuch } from '../compiler/diagnostics/suggest.js';
import { mapTexts, referencesIn } from '../compiler/model/connections.js';
import type { Field, Resource } from '../compiler/model/types.js';
import { fieldNamed } from '../compiler/model/walk.js';
import { entry, getPath, parseJson, setPath, textOf, type Value, type Values } from '../core/index.js';
import { DEFAULT_PROJECT } from '../emulator/api/store.js';
import { familyOf, labelOf, type Trial } from './trials.js';

/** What `--set` gave, by field name. */
export type Given = Record<string, string>;

const NAMING_FIELD = /^(name|title|key|slug|login|user_?name|display_?name)$/i;

/** Many servers take no longer name, and do not say so. */
const USUAL_LIMIT = 30;

/** Begins the suffix of every name that one run makes. */
export const newRunTag = (): string =>
  `ms${randomBytes(4).readUInt32BE().toString(36).padStart(4, '0').slice(-4)}`;

export const suffixOf = (runTag: string, ...parts: string[]): string =>
  runTag + createHash('sha256').update(parts.join()).digest('hex').slice(0, 4);

/** The fields that tell one resource from its siblings. */
export function namingFields({ fields, identity, findBy }: Resource): Field[] {
  const isText = (field: Field) => field.type === 'String' && !field.output && !field.fallback;
  const named = (names: string[]) => fields.filter((field) => names.includes(field.name) && isText(field));
  const own = named(identity.slice(-1));
  if (own.length > 0) return own;
  const keys = named(findBy ?? []).filter(({ name }) => !identity.includes(name));
  return keys.length > 0
    ? keys
    : fields.filter((field) => isText(field) && NAMING_FIELD.test(field.name)).slice(0, 1);
}

/** It keeps the name's form: its case, its separator, and what follows its first word, as in an address. */
export function withSuffix({ validations = [] }: Field, name: string, suffix: string): string {
  if (/^\w+:\/\//.test(name)) return name.replace(/\/?(?=[?#]|$)/, `/${suffix}`);
  // A longer first word would make a bare domain someone else's.
  if (/^[\w-]+\.[a-z]+\.?$/.test(name)) return `${suffix}.${name}`;
  const [, before = '', word = '', after = ''] = /^(.*\/)?([\w -]*)(.*)$/s.exec(name) ?? [];
  const tail =
    (/[-_ ]/.exec(word)?.[0] ?? '') + (/^[^a-z]*[A-Z][^a-z]*$/.test(word) ? suffix.toUpperCase() : suffix);
  const room =
    Math.min(
      Math.max(USUAL_LIMIT + before.length, name.length),
      ...validations.map(({ maxLength = Infinity }) => maxLength),
    ) - (name + tail).length;
  return before + word.slice(0, Math.max(1, word.length + room)) + tail + after;
}

function valueOf(field: Field, text: string): Value {
  if (field.kind === 'string' || field.kind === 'json') return text;
  const value = parseJson(text);
  const fits = {
    integer: Number.isInteger(value) || typeof value === 'bigint',
    double: typeof value === 'number',
    boolean: typeof value === 'boolean',
    list: Array.isArray(value),
    map: text.trim().startsWith('{'),
    object: text.trim().startsWith('{'),
  };
  if (value === undefined || !fits[field.kind])
    throw new UsageError(`--set ${field.name} needs a value of the type ${field.type}, written as JSON.`);
  return value;
}

const inputNamed = ({ fields }: Resource, name: string) =>
  fieldNamed(
    fields.filter((field) => !field.output),
    name,
  );

export function checkGiven(trials: Trial[], given: Given, endpoint: string): void {
  const resources = trials.flatMap(familyOf).map(({ resource }) => resource);
  for (const name of Object.keys(given)) {
    if (resources.some((resource) => inputNamed(resource, name))) continue;
    const inputs = resources.flatMap(({ fields }) => fields.filter(({ output }) => !output));
    throw noSuch('--set names an unknown field', name, new Set(inputs.map((field) => field.name)));
  }
  const needsProject = resources.some(({ fields }) => fields.some(({ fallback }) => fallback === 'project'));
  if (needsProject && /^\w+:\/\/[^/]*\.googleapis\.com[:/]/.test(endpoint) && !given.project)
    throw new UsageError('Say which project to create the resources in, with --set project=ID.');
}

function withOwnValues<T extends Trial>(trial: T, given: Given, suffix: string): T {
  const { resource } = trial;
  const chosen = Object.entries(given).flatMap(([name, text]) => {
    const field = inputNamed(resource, name);
    return field ? [[field.name, valueOf(field, text)] as const] : [];
  });
  const change = (written: Values): Values => {
    const values = mapTexts(resource, written, (text) =>
      text.replaceAll(DEFAULT_PROJECT, given.project ?? DEFAULT_PROJECT),
    );
    for (const field of namingFields(resource)) {
      const name = entry(values, field.name);
      if (typeof name === 'string' && !name.includes('{{'))
        setPath(values, field.name, withSuffix(field, name, suffix));
    }
    return { ...values, ...Object.fromEntries(chosen) };
  };
  const values = change(trial.values);
  const isOwn = namingFields(resource).some(({ name }) =>
    textOf(getPath(values, name)).toLowerCase().includes(suffix),
  );
  return { ...trial, values, updated: trial.updated && change(trial.updated), ...(isOwn && { suffix }) };
}

/** The names of the parents to which anything refers. */
function referredTo(parts: Trial[], family: Trial): string[] {
  const companions = family.parents.map(({ companion }) => companion);
  return parts.flatMap(({ resource, values, updated = {} }) =>
    [values, updated].flatMap((one) => referencesIn(resource, one, companions).map(({ name }) => name)),
  );
}

/** A parent is left out if `--set` has taken the place of every reference to it. `salt` tells targets apart. */
export function asOwn(trial: Trial, given: Given, runTag: string, salt = ''): Trial {
  const own = <T extends Trial>(part: T) => withOwnValues(part, given, suffixOf(runTag, salt, part.key));
  const [member, before] = [own(trial), referredTo(familyOf(trial), trial)];
  const parents = trial.parents.reduceRight<Trial['parents']>((later, parent) => {
    const { name } = parent.companion;
    const isNeeded = !before.includes(name) || referredTo([member, ...later], trial).includes(name);
    return isNeeded ? [own(parent), ...later] : later;
  }, []);
  return { ...member, parents };
}

/** Why the example must not run at one endpoint, if it must not. */
export function whyUnsafe(trial: Trial): string | undefined {
  const family = familyOf(trial);
  const stranger = family.find(({ product }) => product.baseUrl !== trial.product.baseUrl);
  if (stranger)
    return `it uses ${labelOf(stranger.product, stranger.resource)}, which is at another endpoint.`;
  if (family.some(({ resource }) => resource.policyOnly))
    return 'only its IAM policy is managed, so it cannot be created.';
  const item = family.find(({ resource }) => resource.nesting);
  if (item)
    return `a ${item.resource.name} is an item of another resource, so its writes cannot be told from changes to that.`;
  const isInParent = ({ resource, values }: Trial) =>
    resource.identity.some((name) => textOf(entry(values, name)).includes('{{'));
  const lasting = family.find((part) => !part.resource.delete && !isInParent(part));
  return lasting && `the API cannot delete a ${lasting.resource.name}, so it would be left behind.`;
}

/** One line for each resource that the trials create, with a star for the rest of its suffix. */
export function describePlan(trials: Trial[], runTag: string): string[] {
  const lines = trials.flatMap(familyOf).map(({ product, resource, values }) => {
    const shown = new Set([...resource.identity, ...namingFields(resource).map(({ name }) => name)]);
    const parts = [...shown]
      .filter((name) => entry(values, name) !== undefined)
      .map((name) => `${name}=${textOf(values[name]).replace(new RegExp(`(${runTag})\\w{4}`, 'i'), '$1*')}`);
    return `  ${[labelOf(product, resource), ...parts].join(' ')}`;
  });
  return [...new Set(lines)];
}
