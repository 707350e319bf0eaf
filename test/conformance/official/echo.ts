// An API that knows no definition. It holds one object, and gives back what was written.
import { unescape } from 'node:querystring';
import pluralize from 'pluralize';
import { isRecord } from './values.js';

export const ASSIGNED_ID = '1234567890';
const PROJECT = { projectId: 'my-project', projectNumber: '123456789012' };
export const FINGERPRINT = 'AAAAAAAAAAA=';
/** A client that waits for what never comes is stopped after this many requests. */
const PATIENCE = 30;

const failure = (status, message) => ({ status, body: { error: { code: status, message } } });
const lastOf = (path) => String(path).split('/').at(-1);
const isCompute = ({ host }) => host.startsWith('compute.');
/** These APIs have short names, and operations of the older kind. */
const isOldStyle = ({ host }) => /^(compute|sqladmin|www)\./.test(host);
const maskOf = ({ query }) => (query.updateMask ?? query.update_mask)?.split(',') ?? [];

/** Reads that providers make to learn about the project. */
export const isAside = ({ method, host, path }) =>
  method === 'GET' && /resource_?manager/.test(host) && /\/projects\/[^/]+$/.test(path);
export const isWrite = ({ method, path }) =>
  method !== 'GET' && !/[:/](get|list|search)[A-Z]?\w*$/.test(path);

function idIn({ query, body, path }) {
  const own = new RegExp(`^${pluralize.singular(lastOf(path)).replace(/\W/g, '')}_?id$`, 'i');
  const [, id] =
    Object.entries(query).find(([name]) => /(^i|_i|I)d$/.test(name) && !/^(request|parent)Id$/.test(name)) ??
    Object.entries(body ?? {}).find(([name]) => own.test(name)) ??
    [];
  return id;
}

/**
 * `habits` are ways in which real APIs differ:
 * - `outputs`: values that every object has;
 * - `fullName`: a short name comes back as a path;
 * - `shortName`: a name that the server assigns is no path;
 * - `unwraps`: the object is inside the body;
 * - `exists`: reads succeed before the first write, as those of a parent or a setting do;
 * - `collection`: a list of this name is empty before the first write;
 * - `listedIn`: reads give the object as an item of this list.
 */
export class Echo {
  requests = [];

  constructor(habits = {}, held = undefined) {
    this.habits = habits;
    this.held = structuredClone(held);
  }

  get writes() {
    return this.requests.filter(isWrite);
  }

  answer(request) {
    if (isAside(request)) return { body: { ...PROJECT, name: `projects/${PROJECT.projectNumber}` } };
    if (/\/operations\/[^/]+$/.test(request.path) && this.operation) return { body: this.operation };
    if (this.requests.push(request) > PATIENCE) return failure(400, 'Too many requests for one step.');
    if (!isWrite(request)) return this.read(request);
    const isDelete = request.method === 'DELETE' || /[:/](delete|remove|detach)\w*$/.test(request.path);
    if (isDelete) this.held = undefined;
    else if (this.held) this.update(request);
    else this.create(request);
    const object = this.held ?? {};
    // One reply serves as the object and as its finished operation, since only a definition could say which is due.
    this.operation = isOldStyle(request)
      ? { name: 'operation-1', status: 'DONE', targetLink: object.selfLink, targetId: ASSIGNED_ID }
      : { name: 'operations/1', ...object, done: true, response: object };
    return { body: /:setIamPolicy$|\/setIamPolicy$/.test(request.path) ? object : this.operation };
  }

  read({ path }) {
    const { exists, listedIn, outputs } = this.habits;
    if (!this.held && path.endsWith(`/${this.habits.collection}`)) return { body: {} };
    if (!this.held)
      return exists || /getIamPolicy$/.test(path)
        ? { body: { ...PROJECT, ...(exists && { fingerprint: FINGERPRINT, etag: outputs?.etag }) } }
        : failure(404, 'Not found.');
    return { body: listedIn ? { [listedIn]: [this.held] } : this.held };
  }

  objectIn({ body, path }) {
    if (/setIamPolicy$/.test(path)) return body.policy ?? body;
    const inner = Object.values(body ?? {})
      .flat()
      .find(isRecord);
    return (this.habits.unwraps && inner) || body || {};
  }

  create(request) {
    const object = this.objectIn(request);
    const collection = request.path.replace(/(:\w+|\/)$/, '');
    const id = idIn(request) ?? (typeof object.name === 'string' ? lastOf(object.name) : ASSIGNED_ID);
    const path = request.method === 'POST' ? `${collection}/${id}` : collection;
    const name = unescape(path.replace(/^.*?\/(v\d\w*|beta)\//, ''));
    const links = isCompute(request) && { id: ASSIGNED_ID, selfLink: `https://www.googleapis.com${path}` };
    const assigned = { name: isOldStyle(request) || this.habits.shortName ? lastOf(name) : name };
    this.held = {
      ...this.habits.outputs,
      ...assigned,
      ...links,
      ...object,
      ...(this.habits.fullName && { name }),
    };
  }

  update(request) {
    const { name: _, ...object } = this.objectIn(request);
    for (const path of maskOf(request)) delete this.held[path];
    Object.assign(this.held, object);
  }
}
