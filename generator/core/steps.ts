// What the hooks after create and before delete get, and what they may send.
import { requestFor, selfOf, type Request, type Subject } from './shaping.js';
import type { Call, ResourceSpec, Values } from './spec.js';
import { entry, isObject, mapValues } from './values.js';

type Step = Subject & { resource: ResourceSpec };

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'];
/** An empty or a dotted step would address something else, perhaps outside the endpoint. */
const FAULTS = /[#\\\0- \x7f]|^([^?]*\/)?(\.|%2e){0,2}(\/|:|\?|$)/i;

/** The fields that users set, with their defaults. */
export function stepValues(step: Step): Values {
  const isInput = (name: string) =>
    step.resource.fields.some((field) => field.name === name && !field.output);
  const self = selfOf(step);
  return mapValues(self, (_, name) => (isInput(name) ? structuredClone(entry(self, name)) : undefined));
}

export function stepRequest(step: Step, { method, path, body, wait }: Call): Request {
  if (!METHODS.includes(method)) throw new Error(`"${method}" is none of ${METHODS.join(', ')}`);
  if (body !== undefined && (method === 'GET' || !isObject(body)))
    throw new Error('a body must be an object, and a GET has none');
  if (wait && !step.resource.operation)
    throw new Error(`cannot wait, because the definition of ${step.resource.name} has no operations`);
  const sent = body ?? (method === 'GET' || method === 'DELETE' ? undefined : {});
  const request = requestFor(step, { verb: method, url: path, async: wait }, sent);
  if (FAULTS.test(request.url.replace(/^https?:\/\//, '')))
    throw new Error(`"${request.url}" is not a plain path below the endpoint`);
  return request;
}
