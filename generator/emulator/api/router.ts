// Matches URLs against templates through a tree of segments, so that time does not grow with the number of routes.
import { snakeCase } from '../../compiler/model/names.js';
import { escapeRegex, placesIn, type Identity } from '../../core/index.js';

const MAX_SEGMENTS = 64;

interface Leaf<T> {
  target: T;
  names: string[];
  query: [string, string][];
  /** The more of a template is fixed text, the better it fits. */
  weight: number;
}

interface Branch<T> {
  pattern: RegExp;
  spansSegments: boolean;
  node: Node<T>;
}

interface Node<T> {
  fixed: Map<string, Node<T>>;
  variable: Map<string, Branch<T>>;
  leaves: Leaf<T>[];
}

export interface Match<T> {
  target: T;
  variables: Identity;
}

export const withoutScheme = (url: string): string => url.replace(/^https?:\/\//, '');
/** Without its region: `{{location}}-api.example.com/v1/` gives `api.example.com/v1/`. */
export const globalUrl = (template: string): string => template.replace(/^\{\{\w+\}\}-/, '');
export const globalHost = (host: string): string => host.replace(/^[a-z]+-[a-z]+\d+-/, '');

const newNode = <T>(): Node<T> => ({ fixed: new Map(), variable: new Map(), leaves: [] });
const fixedText = (template: string) => template.replace(/\{\{%?\w+\}\}/g, '');

function patternOf(template: string): RegExp {
  const parts = template.split(/\{\{%?\w+\}\}/).map(escapeRegex);
  return new RegExp(`^${parts.join('(.+)')}$`, 's');
}

function childFor<T>(node: Node<T>, segment: string): Node<T> {
  if (!segment.includes('{{')) {
    const child = node.fixed.get(segment) ?? newNode<T>();
    node.fixed.set(segment, child);
    return child;
  }
  const shape = segment.replace(/\{\{(%?)\w+\}\}/g, '{{$1x}}');
  const branch = node.variable.get(shape) ?? {
    pattern: patternOf(shape),
    spansSegments: shape.includes('{{%'),
    node: newNode<T>(),
  };
  node.variable.set(shape, branch);
  return branch.node;
}

function* walk<T>(node: Node<T>, rest: string[], values: string[]): Generator<[Leaf<T>, string[]]> {
  const [first] = rest;
  if (first === undefined) {
    for (const leaf of node.leaves) yield [leaf, values];
    return;
  }
  const fixed = node.fixed.get(first);
  if (fixed) yield* walk(fixed, rest.slice(1), values);
  for (const branch of node.variable.values()) {
    for (let length = 1; length <= (branch.spansSegments ? rest.length : 1); length++) {
      const found = branch.pattern.exec(rest.slice(0, length).join('/'));
      if (found) yield* walk(branch.node, rest.slice(length), [...values, ...found.slice(1)]);
    }
  }
}

export class Router<T> {
  private readonly root = newNode<T>();

  /** `template` is a host and a path, with a query if it has one. */
  add(verb: string, template: string, target: T): void {
    const [path = '', query = ''] = template.split('?');
    [verb, ...path.split('/')].reduce(childFor<T>, this.root).leaves.push({
      target,
      names: placesIn(path),
      query: [...new URLSearchParams(query)],
      weight: fixedText(path).length,
    });
  }

  /** Every route that fits, best first. `segments` are decoded, and start with the host. */
  match(verb: string, segments: string[], query: Record<string, string>): Match<T>[] {
    if (segments.length > MAX_SEGMENTS) return [];
    const matches = [...walk(this.root, [verb, ...segments], [])].map(([leaf, values]) => {
      const variables: Identity = Object.fromEntries(leaf.names.map((name, at) => [name, values[at] ?? '']));
      let { weight } = leaf;
      for (const [parameter, template] of leaf.query) {
        // Google's servers know a parameter by its snake_case name too.
        const found = patternOf(template).exec(query[parameter] ?? query[snakeCase(parameter)] ?? '');
        // Routes that share a path differ in their queries. A missing parameter is the handler's to report.
        weight += found ? 0.01 : -0.01;
        if (found) placesIn(template).forEach((name, at) => (variables[name] ??= found[at + 1] ?? ''));
      }
      return { target: leaf.target, variables, weight };
    });
    return matches.sort((a, b) => b.weight - a.weight);
  }
}
