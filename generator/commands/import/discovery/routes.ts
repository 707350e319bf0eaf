// Turns a Discovery document's paths into URL templates.
import {
  methodUrl,
  type DiscoveryDocument,
  type DiscoveryMethod,
  type DiscoveryParameter,
} from '../../../formats/discovery/index.js';
import pluralize from 'pluralize';
import { camelCase, upperFirst } from '../../../compiler/model/names.js';
import { Unsupported } from '../draft/unsupported.js';
import { states } from '../draft/prose.js';
import { outline } from '../draft/urls.js';

/** The service's root, and the version if every path starts with it. */
export function baseUrlOf(document: DiscoveryDocument, methods: DiscoveryMethod[]): string {
  const prefixes = new Set(
    methods.map((method) => /^(?:[\w.]+\/)*?v\d\w*\//.exec(method.flatPath ?? method.path)?.[0] ?? ''),
  );
  const [prefix = ''] = prefixes.size === 1 ? prefixes : [];
  return `${document.rootUrl}${document.servicePath ?? ''}${prefix}`;
}

/** `projects/{projectsId}` gives `project`. Older APIs name their variables well already. */
function variableName(written: string, before: string): string {
  const isGenerated = written.replace(/Id\d*$/, '') === before || /^(projects|regions|zones)$/.test(before);
  return camelCase(isGenerated ? pluralize.singular(before) : written);
}

/** A parent of any kind, such as `{v2Id}/{v2Id1}`, which becomes one variable. */
const ANY_PARENT = /^\{v\d\w*Id\}\/\{v\d\w*Id1\}/;

export class Routes {
  /** The variables of the resource's own URL, in order. The last is its id. */
  readonly variables: string[] = [];
  private readonly segments: string[];

  constructor(
    private readonly document: DiscoveryDocument,
    private readonly baseUrl: string,
    get: DiscoveryMethod,
  ) {
    this.segments = this.pathOf(get).split('/');
    this.segments.forEach((segment, index) => {
      const written = /^\{\+?([\w.-]+)\}$/.exec(segment)?.[1];
      if (written === undefined && segment.includes('{'))
        throw new Unsupported(`its get method has the irregular path ${get.path}`);
      if (written === undefined) return;
      const name = variableName(written, this.segments[index - 1] ?? '');
      this.variables.push(this.variables.includes(name) ? `${name}${index}` : name);
    });
    if (this.segments.length > 1 && this.segments.at(-2)?.startsWith('{'))
      throw new Unsupported('its resources have an id of several parts');
    if (!this.segments.at(-1)?.startsWith('{'))
      throw new Unsupported('its resources have no id in their URL');
  }

  /** Gives the id the name of its field, which no other variable may then have. */
  nameId(name: string): void {
    const others = this.variables
      .slice(0, -1)
      .map((other) => (other === name ? `parent${upperFirst(name)}` : other));
    this.variables.splice(0, Infinity, ...others, name);
  }

  /** As `url`, for a method on one resource. A few older ones take its id in the query. */
  urlOfOne(method: DiscoveryMethod, get: DiscoveryMethod): string {
    const id = this.variables.at(-1) ?? '';
    const written = /\{(\w+)\}$/.exec(get.path)?.[1];
    return this.url(method, written && !this.path(method).includes(`{{${id}}}`) ? { [written]: id } : {});
  }

  serves(method: DiscoveryMethod): boolean {
    return methodUrl(this.document, method).startsWith(this.baseUrl);
  }

  private pathOf(method: DiscoveryMethod): string {
    const url = methodUrl(this.document, method);
    if (!this.serves(method)) throw new Unsupported(`${url} is not under ${this.baseUrl}`);
    return url.slice(this.baseUrl.length).replace(ANY_PARENT, '{+parent}');
  }

  /** The method's path, with the resource's variables wherever it runs alongside the resource's own. */
  path(method: DiscoveryMethod): string {
    let [next, isAlongside] = [0, true];
    const segments = this.pathOf(method).split('/');
    const converted = segments.map((segment, index) => {
      isAlongside &&= outline(segment).split(':')[0] === outline(this.segments[index] ?? '');
      return segment.replace(/\{\+?([\w.-]+)\}/, (whole, written: string) => {
        const name = isAlongside ? this.variables[next++] : variableName(written, segments[index - 1] ?? '');
        return `{{${whole === '{+parent}' ? '%' : ''}${name ?? ''}}}`;
      });
    });
    return converted.join('/');
  }

  /** The path, and each query parameter that the method requires. `fieldFor` names those that are our id. */
  url(method: DiscoveryMethod, fieldFor: Record<string, string> = {}): string {
    // APIs that moved to resource names still call their old id parameters required.
    const isAskedFor = (name: string, parameter: DiscoveryParameter) =>
      method.httpMethod === 'POST' && !/Id$|\./.test(name) && states(parameter, 'required');
    const query = queryParameters(method)
      .filter(
        ([name, parameter]) =>
          Object.hasOwn(fieldFor, name) || parameter.required || isAskedFor(name, parameter),
      )
      .filter(([name]) => !/mask$|^etag$/i.test(name))
      .map(
        ([name]) => `${name}={{${fieldFor[name] ?? (name === 'projectId' ? 'project' : camelCase(name))}}}`,
      );
    return [this.path(method), query.join('&')].filter(Boolean).join('?');
  }
}

export const queryParameters = (method: DiscoveryMethod) =>
  Object.entries(method.parameters ?? {}).filter(([, parameter]) => parameter.location === 'query');
