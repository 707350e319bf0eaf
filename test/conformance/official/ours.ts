// Takes our provider through a recorded life cycle. Each step gives its differences, or nothing if it cannot be judged.
import { requestDifferences } from './compare.js';
import { attempt, describeChanges, lastRead, unprotected } from './official.js';

/** The official provider lets some parts of a URL change, and then updates a resource that does not exist. */
function isMisdirected({ path, values, writes }, { read }) {
  const isIn = (request) => request?.path.split(/[/:]/).includes(String(values[path]));
  return writes.some(isIn) && !isIn(read);
}

/** An update without a mask sends back what no definition knows, which here is what the server made up. */
function withoutAssigned(request, theirs, held) {
  const isAssigned = (key) => ['id', 'name', 'selfLink'].includes(key) && !theirs?.body?.[key];
  const entries = Object.entries(request.body ?? {});
  return {
    ...request,
    body: Object.fromEntries(entries.filter(([key, value]) => !isAssigned(key) || value !== held?.[key])),
  };
}

export async function judgeCase({ values, request, official }, engine, stage) {
  const { habits, held, state } = official;
  const compare = (theirs, ours) => requestDifferences(theirs, ours, engine.schema);
  const step = async (object, run) => {
    const found = await attempt(() => run(stage.reset(habits, object)));
    return found.refusal ? [`fails: ${found.refusal}`] : found;
  };
  const expectQuiet = async (instance, allowed = []) => {
    const plan = await engine.plan(instance, values);
    const isAllowed = ({ path }) => allowed.some((one) => one.split('.')[0] === path.split('.')[0]);
    // What a change leaves unknown is no change of its own.
    const changes = plan.changes.filter(
      (one) => !isAllowed(one) && !(allowed.length > 0 && one.b === '(known after apply)'),
    );
    return changes.length > 0 ? [describeChanges({ ...plan, changes })] : [];
  };
  const sameRead = (echo) => compare([official.read ?? []].flat(), [lastRead(echo) ?? []].flat());
  const takeOver = async (stored = state) => engine.refresh(await engine.open(stored));

  const first = request ?? official.create[0];
  if (official.unsettled) {
    if (!first) return { found: {} };
    const echo = stage.reset(habits);
    const { refusal } = (await attempt(() => engine.converge(undefined, values))) ?? {};
    const create =
      echo.writes.length === 0 && refusal ? [`fails: ${refusal}`] : compare([first], echo.writes.slice(0, 1));
    return { found: { create } };
  }

  const [found, sent] = [{}, { updates: [] }];
  found.create = await step(undefined, async (echo) => {
    const made = await engine.converge(undefined, values);
    const unlike = compare(first ? [first, ...official.create.slice(1)] : [], (sent.create = echo.writes));
    const [id, ownId] = [state.attributes.id, made.attributes.id];
    if (unlike.length === 0 && id.replace(/\/$/, '') !== ownId.replace(/\/$/, ''))
      return [`id: official ${id}, ours ${ownId}`];
    return unlike.length > 0 ? unlike : expectQuiet(await engine.refresh(made));
  });
  found.takeover = await step(held, async (echo) => [
    ...(await expectQuiet(await takeOver())),
    ...sameRead(echo),
  ]);
  if (!official.imported.refusal)
    found.import = await step(held, async (echo) => [
      ...(await expectQuiet(await engine.import(state.attributes.id), official.imported.changed)),
      ...sameRead(echo),
    ]);
  for (const [index, update] of official.updates.entries()) {
    if (isMisdirected(update, official)) continue;
    const differences = await step(held, async (echo) => {
      const plan = await engine.plan(await takeOver(), update.values);
      if (plan.replaces) return [describeChanges(plan)];
      if (plan.changes.length > 0) await plan.apply();
      return compare(
        update.writes,
        (sent.updates[index] = echo.writes).map((one, at) => withoutAssigned(one, update.writes[at], held)),
      );
    });
    (found.update ??= []).push(...differences.map((text) => `(${update.path}) ${text}`));
  }
  if (!official.deleted.refusal)
    found.delete = await step(held, async (echo) => {
      await engine.converge(unprotected(await takeOver()));
      return compare(official.deleted.writes, (sent.delete = echo.writes));
    });
  return { found, sent };
}
