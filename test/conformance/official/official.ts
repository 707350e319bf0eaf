// Takes the official provider through a case's life cycle, and records what it sends and stores.
import { camelCase } from '../../../generator/compiler/model/names.js';
import { keep, recall } from './cache.js';
import { ASSIGNED_ID, FINGERPRINT, isWrite } from './echo.js';
import { inLanes } from './lanes.js';
import { Refusal } from './plugin.js';
import { isRecord, shown } from './values.js';

/** Raise this when the server or a recording changes. */
const FORMAT = 1;
/** The provider spends most of its time in fixed waits. */
const LANES = 10;
const UPDATES_PER_CASE = 3;

/** Gives `{ refusal }` in place of what a provider would not do. */
export const attempt = (step) =>
  step().catch((cause) => (cause instanceof Refusal ? { refusal: cause.message } : Promise.reject(cause)));

export const describeChanges = ({ changes, replaces }) =>
  `plans ${replaces ? 'a replacement' : 'an update'}: ` +
  changes
    .slice(0, 4)
    .map(({ path, a, b }) => `${path} ${shown(a)} → ${shown(b)}`)
    .join(', ');

/** State as it would be once the user had switched its protection off. */
export const unprotected = (instance) => ({
  ...instance,
  attributes: {
    ...instance.attributes,
    ...(instance.attributes.deletion_protection === true && { deletion_protection: false }),
  },
});

/** The servers to try, plainest first. All that they know comes from the official schema, and Magic Modules' `nested_query`. */
function habitsFor({ attributes }, { listedIn }) {
  const outputsLike = (pattern, value) =>
    Object.entries(attributes)
      .filter(
        ([name, { type, computed, optional }]) =>
          pattern.test(name) && computed && !optional && type === 'string',
      )
      .map(([name]) => [camelCase(name), value]);
  const outputs = Object.fromEntries(outputsLike(/^etag$|fingerprint$/, FINGERPRINT));
  const ids = { id: ASSIGNED_ID, ...Object.fromEntries(outputsLike(/(_id|^uid)$/, ASSIGNED_ID)) };
  const listings = listedIn ? [{ listedIn }, { listedIn, unwraps: true }, { listedIn, fullName: true }] : [];
  return [
    {},
    ...listings,
    { exists: true },
    { unwraps: true },
    { fullName: true },
    { unwraps: true, fullName: true },
    { shortName: true },
    ...['ACTIVE', 'CREATED'].map((state) => ({ outputs: { ...outputs, ...ids, state } })),
  ].map((habits) => ({ outputs, ...habits }));
}

function otherValue(name, value) {
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'number') return value + 1;
  if (typeof value !== 'string' || name === 'name' || /^[A-Z\d_]+$|[{/]/.test(value)) return undefined;
  return /^\d+s$/.test(value) ? `${parseInt(value) + 60}s` : `${value}2`;
}

/** The configuration with one of its values changed, for each value. */
function* edits(value, name = '', path = []) {
  if (otherValue(name, value) !== undefined) yield { path: path.join('.'), values: otherValue(name, value) };
  if (!isRecord(value) && !Array.isArray(value)) return;
  for (const [key, item] of Object.entries(value))
    for (const edit of edits(item, key, [...path, key]))
      yield { ...edit, values: Object.assign(structuredClone(value), { [key]: edit.values }) };
}

/** A text, the labels, and then whatever else can be changed, deepest first. */
function updatesOf({ attributes }, values) {
  const setting = (name, value) =>
    attributes[name]?.optional || attributes[name]?.required
      ? [{ path: name, values: { ...values, [name]: value } }]
      : [];
  const others = [...edits(values)].filter(
    ({ path }) => !/^(description|display_name|labels|deletion_)/.test(path),
  );
  return [
    ...[...setting('description', 'Changed.'), ...setting('display_name', 'changed')].slice(0, 1),
    ...setting('labels', { ...values.labels, added: 'yes' }),
    ...others.sort((a, b) => b.path.split('.').length - a.path.split('.').length).slice(0, 12),
  ];
}

async function create(engine, stage, values, habits) {
  const echo = stage.reset(habits);
  const created = await attempt(async () => {
    const made = await engine.converge(undefined, values);
    if (!made) throw new Refusal('the resource is not found');
    const writes = echo.writes;
    const state = await engine.refresh(made);
    const plan = await engine.plan(state, values);
    if (plan.changes.length > 0) throw new Refusal(describeChanges(plan));
    const isInCollection = writes[0]?.method === 'POST' && !writes[0].path.includes(':');
    if ((isInCollection ? /\/$|\/\/|^$/ : /\/\/|^$/).test(state.attributes.id))
      throw new Refusal(`its id is ${state.attributes.id}`);
    if (/(\w+\/.+\/)\1/.test(state.attributes.id))
      throw new Refusal(`its id repeats a path: ${state.attributes.id}`);
    return { state, writes };
  });
  return { habits, held: echo.held, isSent: echo.requests.length > 0, writes: echo.writes, ...created };
}

export const lastRead = (echo) => echo.requests.findLast((request) => !isWrite(request));

async function record(one, engine, stage) {
  const tries = [];
  for (const habits of habitsFor(engine.schema.block, one)) {
    tries.push(await create(engine, stage, one.values, habits));
    if (!tries.at(-1).refusal || !tries.at(-1).isSent || engine.plugin.isLost) break;
  }
  const { habits, held, state, writes, refusal } = tries.at(-1);
  if (refusal) {
    const first = tries.find(({ writes }) => writes.length > 0) ?? tries[0];
    return { unsettled: first.refusal, habits: first.habits, create: first.writes.slice(0, 1) };
  }
  const step = (run) => attempt(() => run(stage.reset(habits, held)));
  const { read } = await step(async (echo) => (await engine.refresh(state), { read: lastRead(echo) }));
  const imported = await step(async () => {
    const { changes } = await engine.plan(await engine.import(state.attributes.id), one.values);
    return { changed: changes.map(({ path }) => path) };
  });
  const updates = [];
  for (const update of updatesOf(engine.schema.block, one.values)) {
    const { writes } = await step(async (echo) => {
      const plan = await engine.plan(state, update.values);
      if (plan.changes.length > 0 && !plan.replaces) await plan.apply();
      return echo;
    });
    if (writes?.length > 0 && updates.push({ ...update, writes }) === UPDATES_PER_CASE) break;
  }
  const deleted = await step(
    async (echo) => (await engine.converge(unprotected(state)), { writes: echo.writes }),
  );
  return { habits, held, state, create: writes, read, imported, updates, deleted };
}

/** The cases, each with its recording as `official`. */
export async function recorded(official, cases, log) {
  const keyOf = ({ type, values, baseUrl, listedIn }) => [
    FORMAT,
    official.release,
    type,
    values,
    baseUrl,
    listedIn,
  ];
  const missing = cases.filter((one) => !recall(keyOf(one)));
  if (missing.length > 0) log(`Recording ${missing.length} cases of the official provider.`);
  await inLanes(official, LANES, missing, async (one, engine, stage) => {
    if (!recall(keyOf(one))) keep(keyOf(one), await record(one, engine, stage));
  });
  return cases.map((one) => ({ ...one, official: recall(keyOf(one)) }));
}
