// Checks the paths in rules against the two definitions. One that names nothing would silently lose its value.
import { diagnostic, type Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import { locate } from '../../compiler/diagnostics/positions.js';
import { didYouMean, nearest } from '../../compiler/diagnostics/suggest.js';
import { apiTreeOf, type ApiNode } from '../../compiler/model/api-tree.js';
import type { Resource } from '../../compiler/model/types.js';
import { destinationOf } from './apply.js';
import { parsePath } from './paths.js';
import type { ResourceMappingDefinition, Rule } from './schema.js';

/** Where paths count from. `node` is absent below a field that the definition says nothing of. */
interface Start {
  resource: Resource;
  node?: ApiNode;
  path: string[];
}

const NEEDED_KINDS = { key: 'map', others: 'map', each: 'list' } as const;

export function checkPaths(mapping: ResourceMappingDefinition, from: Resource, to: Resource): Diagnostic[] {
  const found: Diagnostic[] = [];

  function follow(start: Start, text: string, owner: object, key: string): Start {
    const { resource } = start;
    let { node, path } = start;
    const steps = parsePath(text);
    for (const [index, { name, every, pick }] of steps.entries()) {
      if (!node || ['map', 'json'].includes(node.field?.kind ?? '')) return { resource, path };
      const [child, known]: [ApiNode | undefined, string[]] = [
        node.children.get(name),
        [...node.children.keys()],
      ];
      path = [...path, name];
      // An API that takes its id in the URL still gives the whole path as `name`.
      const isKnown = child ?? [...resource.omitted, 'name'].includes(path.join('.'));
      if (!isKnown) {
        const suggestion = nearest(name, known) && didYouMean(name, known);
        const [at, values] = [locate(owner, key), { resource: resource.name, path: path.join('.') }];
        const problem = `${values.resource} has no field "${values.path}"`;
        found.push(
          suggestion
            ? diagnostic('invalid-mapping', at, { problem, suggestion })
            : diagnostic('undefined-mapping-path', at, values),
        );
      } else if (
        child?.field &&
        index < steps.length - 1 &&
        (child.field.kind === 'list') !== Boolean(every ?? pick)
      ) {
        const problem =
          child.field.kind === 'list'
            ? `"${name}" is a list, so it needs [] or [key=value]`
            : `"${name}" is no list`;
        found.push(diagnostic('invalid-mapping', locate(owner, key), { problem }));
      }
      node = child;
    }
    return { resource, node, path };
  }

  function checkRules(rules: Rule[], source: Start, destination: Start): void {
    for (const rule of rules) {
      const own = follow(source, rule.from, rule, 'from');
      for (const [key, kind] of Object.entries(NEEDED_KINDS)) {
        if (key in rule && (own.node?.field?.kind ?? kind) !== kind)
          found.push(
            diagnostic('invalid-mapping', locate(rule, key), {
              problem: `"${key}" needs a ${kind} in "from"`,
            }),
          );
      }
      // Without `to`, a misspelt `from` has been reported already.
      if (rule.drop ?? (rule.to === undefined && !own.node)) continue;
      checkRules(
        rule.each ?? [],
        own,
        follow(destination, destinationOf(rule), rule, rule.to ? 'to' : 'from'),
      );
      if (rule.otherwise) follow(top(from), rule.otherwise, rule, 'otherwise');
    }
  }

  const top = (resource: Resource): Start => ({ resource, node: apiTreeOf(resource), path: [] });
  if (mapping.aliases) follow(top(from), mapping.aliases.from, mapping.aliases, 'from');
  checkRules(mapping.rules, top(from), top(to));
  return found;
}
