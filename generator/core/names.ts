// Names of other resources, which may be written whole or in part.
import type { Identity, Shape } from './spec.js';
import { entry, lastSegment, textOf } from './values.js';

interface Part {
  inPath: RegExp;
  /** The URL variables that hold it. */
  variables: string[];
}

export const PROJECT: Part = { inPath: /(?:^|\/)projects\/([^/]+)/, variables: ['project'] };
const LOCATION: Part = {
  inPath: /(?:^|\/)(?:locations|regions|zones)\/([^/]+)/,
  variables: ['location', 'region', 'zone'],
};

export const withoutHost = (name: string): string =>
  name.replace(/^(https?:)?\/\/.*?\/(?=(projects|organizations|folders)\/)/, '');

const partIn = (path: string, part: Part) => part.inPath.exec(path)?.[1] ?? '';
const isNumber = (text: string) => /^\d+$/.test(text);

// A client cannot tell which id a project number stands for, so a number matches any id.
export function sameProject(a: string, b: string): boolean {
  const [first, second] = [lastSegment(a), lastSegment(b)];
  return first === second || isNumber(first) !== isNumber(second);
}

/** A name's project or location: the one that it states, else its pattern's, else the resource's own. */
export function partOf(part: Part, name: string, shape: Shape, identity: Identity): string {
  const variable = (key: string) => textOf(entry(identity, key));
  const pattern = (shape.namePattern ?? '').replace(/\{\{%?(\w+)\}\}/g, (_whole, key: string) =>
    variable(key),
  );
  const candidates = [
    partIn(name, part),
    partIn(pattern, part),
    ...part.variables.map((key) => lastSegment(variable(key))),
    ...Object.keys(identity)
      .sort()
      .map((key) => partIn(variable(key), part)),
  ];
  return candidates.find(Boolean) ?? '';
}

function overlaps(a: string, b: string): boolean {
  const [first, second] = [`${a.toLowerCase()}-`, `${b.toLowerCase()}-`];
  return (
    [a, b].some((location) => ['', '-', 'global'].includes(location)) ||
    first.startsWith(second) ||
    second.startsWith(first)
  );
}

/**
 * The shorter name must be the tail of the longer. With an `identity`, what it leaves out must also be the
 * resource's own project and location.
 */
export function sameName(shape: Shape, wanted: string, held: string, identity?: Identity): boolean {
  const [first, second] = [withoutHost(wanted).split('/'), withoutHost(held).split('/')];
  const [short, long] = first.length <= second.length ? [first, second] : [second, first];
  const start = long.length - short.length;
  const isTail = short.every((segment, index) => {
    const other = long[start + index] ?? '';
    return segment === other || (long[start + index - 1] === 'projects' && sameProject(segment, other));
  });
  // An email address is unique without a project.
  if (!isTail || !identity || short.at(-1)?.includes('@')) return isTail;
  const omitted = long.slice(0, start).join('/');
  const [project, own] = [partIn(omitted, PROJECT), partOf(PROJECT, '', shape, identity)];
  // A server may add the project's number, but one that the user adds could be any project's.
  const isOwn =
    own === '' || ['', '-', own].includes(project) || (long === second && sameProject(project, own));
  return isOwn && overlaps(partIn(omitted, LOCATION), partOf(LOCATION, '', shape, identity));
}
