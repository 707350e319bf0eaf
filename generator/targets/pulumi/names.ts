// Names as `@pulumi/gcp` derives them.
import pluralize from 'pluralize';
import { remembered } from '../../compiler/collections.js';
import { authSpecOf, settingName } from '../../compiler/model/auth.js';
import { camelCase, lowerFirst, pascalCase, upperFirst } from '../../compiler/model/names.js';
import type { Lookup, Product, Resource } from '../../compiler/model/types.js';
import type { Auth } from '../../core/index.js';
import { settingsOf } from '../kit/target.js';
import { RESOURCE_KEYS, type PackageNames } from './keys.js';
import type { IamKind } from './runtime.js';

// Where Pulumi's own inflector disagrees with the library.
const ENDINGS = [
  ['traffic', 'traffics'],
  ['Traffic', 'Traffics'],
  ['metadata', 'metadatas'],
  ['Metadata', 'Metadatas'],
  ['Ref', 'Reves'],
] as const;

function inflector(from: 0 | 1, to: 0 | 1, fallback: (name: string) => string) {
  return remembered((name: string) => {
    const ending = ENDINGS.find((forms) => name.endsWith(forms[from]));
    return ending ? name.slice(0, -ending[from].length) + ending[to] : fallback(name) || name;
  });
}

export const plural = inflector(0, 1, (name) => pluralize.plural(name));
export const singular = inflector(1, 0, (name) => pluralize.singular(name));

export const moduleName = (product: Product): string =>
  pascalCase(product.rename ?? product.name).toLowerCase();

export const endpointSetting = (product: Product): string => `${camelCase(product.name)}CustomEndpoint`;

export const authOf = (product: Product): Auth | undefined =>
  authSpecOf(product, (role) => camelCase(settingName(product, role)));

/** What the examples import the package as. */
export const importName = (isIndependent = false): string => (isIndependent ? 'sdk' : 'gcp');

/** The compiled code of a class's own file needs these globals. */
const GLOBALS = ['Object', 'Promise'];

export function className(product: Product, resource: Pick<Resource, 'name' | 'rename'>): string {
  const name = resource.rename ?? pascalCase(resource.name);
  return GLOBALS.includes(name) ? `${pascalCase(product.name)}${name}` : name;
}

export const IAM_KINDS: IamKind[] = ['policy', 'binding', 'member'];

export function iamClassName(product: Product, resource: Resource, kind: IamKind): string {
  return `${settingsOf(RESOURCE_KEYS, resource).iam_prefix ?? className(product, resource)}Iam${upperFirst(kind)}`;
}

export const lookupName = (lookup: Lookup): string => `get${pascalCase(lookup.name)}`;

export const bothForms = (functionName: string): string[] => [functionName, `${functionName}Output`];

/** The exports that get no other name if theirs is taken, so that a clash among them is an error. */
export function fixedNames(product: Product, resource: Resource): string[] {
  const name = className(product, resource);
  const ofIam = resource.iam
    ? [...IAM_KINDS.map((kind) => iamClassName(product, resource, kind)), ...bothForms(`get${name}IamPolicy`)]
    : [];
  return resource.policyOnly ? ofIam : [name, ...bothForms(`get${name}`), ...ofIam];
}

export const memberToken = (packageName: string, module: string, member: string): string =>
  `${packageName}:${module}/${lowerFirst(member)}:${member}`;

/** The class's tokens in `@pulumi/gcp`, whose older IAM classes spell it `IAM`. */
const officialTokens = (module: string, member: string): string[] =>
  [...new Set([member, member.replace(/Iam(?=(Policy|Binding|Member)$)/, 'IAM')])].map((name) =>
    memberToken('gcp', module, name),
  );

/** The types whose state a class takes over. */
export const aliasTokens = (
  { name: packageName, isIndependent }: PackageNames,
  module: string,
  { name, namesakes = [] }: { name: string; namesakes?: string[] },
): string[] => [
  ...namesakes.map((other) => memberToken(packageName, module, other)),
  ...(isIndependent ? [] : [name, ...namesakes]).flatMap((member) => officialTokens(module, member)),
];

export const typeToken = (packageName: string, module: string, type: string): string =>
  `${packageName}:${module}/${type}:${type}`;

/** Hands out names that differ by more than case, as other languages' SDKs make files of them. */
export class Namespace {
  private readonly taken: Set<string>;

  constructor(reserved: string[] = []) {
    this.taken = new Set(reserved.map((name) => name.toLowerCase()));
  }

  /** The first free candidate, or else the last with a number. */
  take(...candidates: string[]): string {
    const isFree = (candidate: string) => !this.taken.has(candidate.toLowerCase());
    let name = candidates.find(isFree);
    for (let number = 2; name === undefined; number++)
      name = [`${candidates.at(-1) ?? ''}${number}`].find(isFree);
    this.taken.add(name.toLowerCase());
    return name;
  }
}
