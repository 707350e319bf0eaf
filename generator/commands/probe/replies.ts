// Learns how the server shapes its replies: envelopes, lists, and what it says of a missing resource.
import {
  apiPathOf,
  asObject,
  errorMessageIn,
  getPath,
  isDoubtfullyMissing,
  isObject,
  parseJson,
} from '../../core/index.js';
import type { Maybe } from '../../core/index.js';
import { messageOf } from '../../core/failures.js';
import type { Exchange } from '../../live/client.js';
import type { Remote } from '../../live/remote.js';
import { succeeded } from '../../live/transport.js';
import { hasAssignedId } from '../../live/trials.js';
import { findingOf, Limit, Revision, type Keys } from './findings.js';

const revision = ({ client, trial }: Remote, keys: Keys, why: string, ...exchanges: Exchange[]) =>
  new Revision(findingOf(client, trial.resource, undefined, keys, why, exchanges));

/** The property that holds more of the fields than the reply itself does. */
function envelopeOf({ spec }: Remote, { reply }: Exchange): string | undefined {
  const body = asObject(parseJson(reply.body));
  const score = (part: Maybe) =>
    spec.fields.filter((field) => getPath(part, field.readPath ?? apiPathOf(field)) !== undefined).length;
  const isField = (key: string) => spec.fields.some((field) => apiPathOf(field).split('.')[0] === key);
  const keys = Object.keys(body).filter(
    (key) => /^[a-z]\w*$/i.test(key) && !isField(key) && score(body[key]) > score(body),
  );
  return succeeded(reply) ? keys.sort((a, b) => score(body[b]) - score(body[a]))[0] : undefined;
}

/** Throws `Revision` if the create's reply or the last read is wrapped, and the definition does not say so. */
export function checkEnvelopes(remote: Remote, create: Exchange): void {
  const { spec, trial, lastRead } = remote;
  const isNeeded = hasAssignedId(trial) && !spec.create.async && create.reply.status !== 202;
  const wrapped = (
    [
      ['create', isNeeded && create],
      ['read', lastRead],
    ] as const
  ).flatMap(([step, exchange]) => {
    const key = exchange && !spec[step].shaping?.reply && envelopeOf(remote, exchange);
    return key && exchange ? [{ key: [`requests.${step}.reply`, `reply.${key}`] as const, exchange }] : [];
  });
  if (wrapped.length === 0) return;
  const keys = Object.fromEntries(wrapped.map(({ key }) => key));
  throw revision(
    remote,
    keys,
    'Replies hold the resource in an envelope.',
    ...wrapped.map(({ exchange }) => exchange),
  );
}

/** Throws `Revision` if a read of a name that nothing has yet was answered with an unusual error. */
export function checkMissing(remote: Remote): void {
  const { spec, trial, lastRead } = remote;
  if (!lastRead || !trial.suffix || spec.replies?.missingOn) return;
  const { status, body } = lastRead.reply;
  const parts = errorMessageIn(spec.replies, body).split(new RegExp(`\\S*${trial.suffix}\\S*`, 'i'));
  const message = parts.find((part) => /\b(no|not|unknown|cannot find|doesn't)\b/i.test(part))?.trim();
  const isUnusual = [400, 422, 500].includes(status) || isDoubtfullyMissing(spec.replies, status, body);
  if (!message || !isUnusual) return;
  throw revision(
    remote,
    { missing_on: [{ status, message }] },
    'This is how it answers for a name that nothing has.',
    lastRead,
  );
}

function listPaths(value: Maybe, depth = 2): string[] {
  if (Array.isArray(value)) return value.length > 0 ? [''] : [];
  if (!isObject(value) || depth === 0) return [];
  return Object.entries(value).flatMap(([key, part]) =>
    listPaths(part, depth - 1).map((rest) => (rest ? `${key}.${rest}` : key)),
  );
}

/** The first page of the list before anything is created, if that is "not found". */
export async function missingList(remote: Remote): Promise<Exchange | undefined> {
  const page = await remote.firstPage();
  return page && !remote.spec.list?.missingIfEmpty && remote.isMissing(page.reply) ? page : undefined;
}

/** Throws `Revision` if keys would make the list work. Otherwise it says what is wrong with it, if anything. */
export async function checkList(
  remote: Remote,
  whenEmpty: Exchange | undefined,
): Promise<string | undefined> {
  const [page, { list }] = [await remote.firstPage(), remote.spec];
  if (!page || !list) return undefined;
  const body = parseJson(page.reply.body);
  const [path, other] = listPaths(body).filter(Boolean);
  const isElsewhere = path && !other && !list.shaping?.reply && getPath(body, list.itemsPath) === undefined;
  const keys = {
    ...(isElsewhere && { collection_url_key: path }),
    ...(whenEmpty && { empty_list_is_missing: true }),
  };
  if (succeeded(page.reply) && Object.keys(keys).length > 0)
    throw revision(remote, keys, 'This is how it lists.', ...(whenEmpty ? [whenEmpty, page] : [page]));
  const idName = remote.spec.identity.at(-1) ?? '';
  try {
    const ids = (await remote.list()).map(({ identity }) => identity[idName]?.toLowerCase());
    return ids.includes(remote.identity[idName]?.toLowerCase()) ? undefined : 'Its list does not show it.';
  } catch (cause) {
    if (cause instanceof Limit) throw cause;
    return `Its list fails: ${messageOf(cause)}`;
  }
}
