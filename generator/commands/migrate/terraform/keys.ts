// What becomes of each key of a map, some of whose entries are fields in the new resource.
import { allFields } from '../../../compiler/model/walk.js';
import { matchesGlob } from '../../../core/index.js';
import { isReserved } from '../../../formats/mapping/index.js';
import type { MappedType } from './counterparts.js';
import type { Route, Target } from './routes.js';

export const rulesFor = ({ entries }: Route, key: string): Route['entries'] =>
  entries.filter(({ rule }) => rule.key === key);

export const targetsFor = (route: Route, key: string): Target[] =>
  rulesFor(route, key).filter((entry): entry is Target => entry.to !== undefined);

/** Whether the entry stays in the map. */
export const isPassedOn = (route: Route, key: string, { mapping }: MappedType): boolean =>
  route.target !== undefined && rulesFor(route, key).length === 0 && !isReserved(mapping, key);

const addedByServer = ({ mapping }: MappedType) =>
  allFields(mapping.from.resource).flatMap(({ serverAdded = [] }) =>
    serverAdded.flatMap(({ key, value }) => (key && !value ? key : [])),
  );

/** Why a key that has no field needs none, if it needs none. */
export function whyNeedless(route: Route, key: string, type: MappedType): string | undefined {
  const { rules, aliases } = type.mapping;
  const dropped = rules.find((rule) => rule.key === key && rule.drop)?.drop;
  if (dropped) return dropped;
  if (
    addedByServer(type).some((glob) => matchesGlob(glob, key)) ||
    rules.some((rule) => rule.key === key && rule.output)
  )
    return 'the server and other tools write it, and it sets nothing';
  const elsewhere = [aliases, ...rules.filter(({ by }) => by === undefined)].find(
    (rule) => rule?.key === key,
  );
  const isMisplaced = elsewhere && route.target && rulesFor(route, key).length === 0;
  return isMisplaced ? `it has an effect only in ${elsewhere.from}` : undefined;
}

const routesBelow = (routes: Route[]): Route[] =>
  routes.flatMap((route) => [route, ...routesBelow(route.children)]);

/** The reserved keys that a map may have without any being lost. */
export function supportedKeys(type: MappedType): string[] {
  const { mapping } = type;
  const entries = routesBelow(type.routes).flatMap((route) => (route.target ? route.entries : []));
  const keys = [
    ...entries.filter(({ to }) => to).map(({ rule }) => rule.key),
    mapping.aliases?.key,
    ...mapping.rules.filter(({ drop, output }) => drop ?? output).map(({ key }) => key),
    ...addedByServer(type).filter((key) => !key.includes('*')),
  ];
  return [...new Set(keys)].filter((key): key is string => key !== undefined && isReserved(mapping, key));
}

/** A regular expression, in the syntax of Terraform's `regex`, for the keys that do not stay in the map. */
export function patternOfSettings(route: Route, { mapping }: MappedType): string {
  const named = route.entries.flatMap(({ rule: { key = '' } }) => (isReserved(mapping, key) ? [] : key));
  const patterns = [...(mapping.reserved ?? []), ...named].map((glob) =>
    `${glob.replace(/[^\w*/-]/g, '[$&]')}$`.replace(/\*\$$/, '').replaceAll('*', '.*'),
  );
  return `^(${patterns.join('|')})`;
}
