// The requests of a life cycle, as rows of a step and what it sends.
import { isExpression, oneLine, type CheckedExpression } from '../../compiler/expressions/index.js';
import type { Field, Resource } from '../../compiler/model/types.js';
import { listVerb } from '../../compiler/model/urls.js';
import { isFixed } from '../../compiler/model/walk.js';
import { apiPathOf, isInBody, variablesOf, type Method, type Shaping } from '../../core/index.js';

export type Row = [label: string, text: string];

const call = ({ verb, url }: Pick<Method, 'verb' | 'url'>, ...notes: (string | false | undefined)[]) => {
  const said = notes.filter(Boolean).join('; ');
  return `${verb} ${url}${said && `  (${said})`}`;
};

function shapingOf(
  { url, query = [], headers = [], body, reply }: Shaping = {},
  isShown: (expression: CheckedExpression) => boolean = () => true,
): string[] {
  const parts = [
    ['URL', url] as const,
    ...query.map(({ name, value }) => [`query ${name}`, value] as const),
    ...headers.map(({ name, value }) => [`header ${name}`, value] as const),
    ...Object.entries({ body, reply }),
  ];
  return parts.flatMap(([label, expression]) =>
    isExpression(expression) && isShown(expression) ? `${label} = ${oneLine(expression)}` : [],
  );
}

const write = (method: Method, ...notes: (string | false | undefined)[]) =>
  call(method, ...notes, ...shapingOf(method.shaping), method.async && 'returns an operation');

const maskName = ({ shaping }: Method) => (shaping?.placesMask ? 'mask' : 'updateMask');

function ownCalls({ name, toggle, updateCall }: Field): Row[] {
  if (updateCall) return [[`update ${name}`, call(updateCall, `sent as ${updateCall.bodyPath}`)]];
  if (!toggle) return [];
  return [
    [`${name}: true`, call({ verb: 'POST', url: toggle.trueUrl })],
    [`${name}: false`, call({ verb: 'POST', url: toggle.falseUrl })],
  ];
}

export function lifeCycleOf(resource: Resource): Row[] {
  const { create, read, update, delete: remove, list, operation, ready, iam } = resource;
  const status = ready && [ready.condition, ready.statusField].filter(Boolean).join('.');
  const rows: [string, string | undefined][] = [
    ['all', shapingOf(resource.everyRequest).join('; ') || undefined],
    ['create', write(create)],
    ['read', write(read)],
    [
      'update',
      update
        ? write(update, update.mask ? `what changed, named in ${maskName(update)}` : 'the whole resource')
        : 'none: a change replaces the resource',
    ],
    ...resource.fields.flatMap(ownCalls),
    ...(resource.calls ?? []).map(({ moments, method, when }): Row => [
      moments.join(', '),
      write(method, isExpression(when) && `when ${oneLine(when)}`),
    ]),
    ['delete', remove ? write(remove) : 'none: the resource stays on the server'],
    [
      'poll',
      operation && call({ verb: 'GET', url: operation.url ?? '{Location}' }, 'until the operation is done'),
    ],
    ['wait', ready && call(read, `after a write, until ${status} is ${ready.readyValues.join(' or ')}`)],
    [
      'list',
      list && write({ ...list, verb: listVerb(list) }, !list.shaping?.reply && `items in ${list.itemsPath}`),
    ],
    ['read IAM', iam && call(iam.get)],
    ['write IAM', iam && write(iam.set, !iam.barePolicy && 'body inside "policy"')],
  ];
  return rows.filter(
    (row): row is Row => row[1] !== undefined && (!resource.policyOnly || row[0].endsWith('IAM')),
  );
}

/** The requests that hold a field. `trail` leads from the resource down to it. */
export function requestsWith(resource: Resource, trail: Field[]): Row[] {
  const [top, field] = [trail[0] as Field, trail.at(-1) as Field];
  const pathBy = (placeOf: (step: Field) => string) =>
    trail.map((step) => placeOf(step) + (step !== field && step.item ? '[]' : '')).join('.');
  const isSent = trail.every(isInBody);
  const readers = ({ shaping }: Pick<Method, 'shaping'> = {}) =>
    shapingOf(
      shaping,
      (expression) => expression.reads.self?.some((path) => `${path}.`.startsWith(`${field.path}.`)) ?? false,
    );
  const placeIn = (method: Method) =>
    [
      field === top && variablesOf(method.url).includes(top.name) && 'in the URL',
      isSent && `sent as ${pathBy(apiPathOf)}`,
      ...readers(method),
    ]
      .filter(Boolean)
      .join(' and ');
  const row = (label: string, method: Method | undefined, note: string | false): Row[] =>
    method && note ? [[label, call(method, note)]] : [];
  const isRead = !trail.some((step) => step.urlOnly || step.clientSide || step.returned === 'never');
  const readPath = field.toggle?.readPath ?? pathBy((step) => step.readPath ?? apiPathOf(step));
  const { create, read, update, delete: remove } = resource;
  const mask =
    update?.mask && isSent
      ? `; ${maskName(update)} names ${(top.maskPaths ?? [apiPathOf(top)]).join(',')}`
      : '';
  const updates = (): Row[] => {
    if (field.output) return [];
    if (isFixed(resource, field)) return [['update', 'none: a change replaces the resource']];
    const own = ownCalls(top);
    return own.length > 0 ? own : row('update', update, update ? placeIn(update) + mask : '');
  };
  const isInDelete = remove !== undefined && field === top && variablesOf(remove.url).includes(top.name);
  const rows = [
    ...readers({ shaping: resource.everyRequest }).map((text): Row => ['all', text]),
    ...row('create', create, placeIn(create)),
    ...row('read', read, [isRead && `read from ${readPath}`, ...readers(read)].filter(Boolean).join(' and ')),
    ...updates(),
    ...row('delete', remove, [isInDelete && 'in the URL', ...readers(remove)].filter(Boolean).join(' and ')),
  ];
  return rows.length > 0 ? rows : [['none', 'the value never leaves the client']];
}
