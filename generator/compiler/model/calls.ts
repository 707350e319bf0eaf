// Compiles a resource's `calls`.
import type { FurtherCall } from '../../core/index.js';
import { nonEmpty } from '../collections.js';
import { diagnostic, type Diagnostic } from '../diagnostics/diagnostic.js';
import { locate } from '../diagnostics/positions.js';
import { DYN } from '../expressions/index.js';
import type { ResourceDefinition } from '../keys/resource.js';
import { fieldsReadBy } from './envelopes.js';
import { ShapingCompiler } from './requests.js';
import type { Resource } from './types.js';
import type { UrlResolver } from './urls.js';
import { compact, fieldNamed } from './walk.js';

type CallDefinition = NonNullable<ResourceDefinition['calls']>[number];

function compileCall(
  resource: Resource,
  written: CallDefinition,
  resolver: UrlResolver,
  diagnostics: Diagnostic[],
): FurtherCall {
  const { before = [], after = [] } = written;
  const moments = [...before.map((step) => `before ${step}`), ...after.map((step) => `after ${step}`)];
  const isRead = after.includes('read');
  const verb = written.verb ?? (isRead ? 'GET' : 'POST');
  const needs = [
    moments.length === 0 && '`before` or `after`',
    isRead && (moments.length > 1 || written.async) && 'to be a plain read, since it follows one',
    !isRead && (verb === 'GET' || written.reply !== undefined) && 'to follow a read, since it reads',
    verb === 'GET' && written.body !== undefined && 'another verb than GET, since it has a body',
    [...before, ...after].includes('update') &&
      written.when === undefined &&
      '`when`, or every run would make it',
    before.includes('delete') && !resource.delete && 'a delete to come before',
    written.async && !resource.operation && "the resource's `async`, which says how to wait",
  ];
  for (const need of needs)
    if (need) diagnostics.push(diagnostic('invalid-request/call', locate(written), { need }));
  const url = resolver.resolve(written.url, written, 'url');
  const compiler = new ShapingCompiler(resource, written, {}, diagnostics);
  const shaping = compact({
    ...compiler.parameters([url]),
    body: compiler.compile(written, 'body', 'an object'),
    reply: compiler.compile(written, 'reply', 'an object', { reply: DYN }),
  });
  const when = compiler.compile(written, 'when', 'bool');
  const options = [...new Set(fieldsReadBy({ body: when }))].filter(
    (name) => fieldNamed(resource.fields, name)?.clientSide,
  );
  const method = compact({
    verb,
    url,
    async: written.async,
    shaping: Object.keys(shaping).length > 0 ? shaping : undefined,
  });
  return compact({ moments, when, options: nonEmpty(options), method });
}

export function compileCalls(
  resource: Resource,
  { calls = [] }: ResourceDefinition,
  resolver: UrlResolver,
  diagnostics: Diagnostic[],
): void {
  if (calls.length > 0)
    resource.calls = calls.map((call) => compileCall(resource, call, resolver, diagnostics));
}
