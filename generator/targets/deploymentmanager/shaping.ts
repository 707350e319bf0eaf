// The part of `requests` that a type provider can follow: one wrapping key, and what a URL template could say.
import { escapeText, textOf, tryComputing, type Method, type Parameter } from '../../core/index.js';
import { argsOf, isExpression } from '../../compiler/expressions/index.js';
import { fieldsReadBy, placingsOf } from '../../compiler/model/envelopes.js';
import type { Resource } from '../../compiler/model/types.js';
import { fieldNamed } from '../../compiler/model/walk.js';

/** The keys of `{bodyKey: body}` or `{bodyKey: body, maskKey: mask}`. Any other body has none. */
export function envelopeOf({ shaping }: Pick<Method, 'shaping'> = {}): {
  bodyKey?: string;
  maskKey?: string;
} {
  const body = shaping?.body;
  const plain = placingsOf(body).filter(
    ({ at, isComputed }) => !isComputed && at.length === 1 && !String(at).includes('.'),
  );
  const [bodyKey, maskKey] = ['body', 'mask'].map((name) =>
    plain.find(({ from }) => from.join() === name)?.at.join(),
  );
  const size = isExpression(body) && argsOf(body.tree, 'mapOf')?.length;
  return bodyKey && size === (maskKey ? 2 : 1) ? { bodyKey, maskKey } : {};
}

export const bodyKeyOf = (method: Method | undefined): string | undefined => envelopeOf(method).bodyKey;

function templateOf({ fields }: Resource, { value, secret }: Parameter): string | undefined {
  if (!isExpression(value) || secret) return undefined;
  if (value.tree.kind === 'constant') return /^[\w.~-]+$/.exec(textOf(value.tree.value))?.[0];
  const field = fields.find(({ name }) => value.path === `self.${name}`);
  return field && !field.item && !field.defaultFrom && !field.toggle ? `{{${field.name}}}` : undefined;
}

/** Templates do not offer the options of a delete, so a parameter that is sent only on request never is. */
function isNeverSent({ fields }: Resource, parameter: Parameter): boolean {
  const read = fieldsReadBy({ query: [parameter] });
  const isOfOptions = read.length > 0 && read.every((name) => fieldNamed(fields, name)?.steersDelete);
  return isOfOptions && (tryComputing(parameter.value, {}) ?? '') === '';
}

const queryOf = (resource: Resource, method: Method | undefined): Parameter[] =>
  method?.shaping?.query?.filter((parameter) => !isNeverSent(resource, parameter)) ?? [];

/** The method's URL template, with its query parameters. */
export function urlOf(resource: Resource, method: Method): string {
  const { url } = method;
  const pairs = queryOf(resource, method).map(
    (parameter) => `${escapeText(parameter.name)}=${templateOf(resource, parameter) ?? ''}`,
  );
  return pairs.length > 0 ? `${url}${url.includes('?') ? '&' : '?'}${pairs.join('&')}` : url;
}

/** The first key of `requests` that cannot be followed. A deployment never lists. */
export function unfollowedKey(resource: Resource): string | undefined {
  if (resource.everyRequest) return 'requests.all';
  if (resource.calls) return 'calls';
  for (const step of ['create', 'read', 'update', 'delete'] as const) {
    const { url, headers, reply, body } = resource[step]?.shaping ?? {};
    const isEnvelope = (step === 'create' || step === 'update') && bodyKeyOf(resource[step]);
    const isComputed = queryOf(resource, resource[step]).some(
      (parameter) => parameter.name === 'updateMask' || !templateOf(resource, parameter),
    );
    const [key] =
      Object.entries({ url, headers, reply, body: body && !isEnvelope, query: isComputed }).find(
        ([, is]) => is,
      ) ?? [];
    if (key) return `requests.${step}.${key}`;
  }
  return undefined;
}
