import {
  asList,
  asObject,
  decode,
  formatPath,
  mapValues,
  matchTemplate,
  reconcile,
  textOf,
  type Values,
} from '../../../core/index.js';
import { hooksOfResource, isStep } from '../../../compiler/model/hooks.js';
import { toSpec } from '../../../compiler/model/spec.js';
import { findingsOf, type Setup, type Stack, type Subject } from '../../kit/driver.js';
import { pythonDriver } from '../../kit/python/hook-cases.js';
import { sceneTasks } from '../examples.js';
import { deletingOptions, extraOptions } from '../extra-options.js';
import { moduleName } from '../names.js';
import { collectionOf } from '../settings.js';
import { deleteRequestOptions, namingOptions, taskOptions } from '../task-options.js';
import { granting } from './grants.js';
import { createLimit, updateLimit } from './limits.js';
import { runPlaybook, runTasks } from './playbook.js';

const identityOf = ({ resource, id = '' }: Subject) => matchTemplate(resource.idFormat, id) ?? {};

/** The values, with the id if the server assigned it. */
function named(subject: Subject): Values {
  const isAssigned = (name: string) =>
    subject.resource.fields.some((field) => field.name === name && field.output);
  const assigned = mapValues(identityOf(subject), (value, name) => (isAssigned(name) ? value : undefined));
  return { ...assigned, ...subject.values };
}

/** Why an info module's result is not the subject. Only a hook knows what its own field should hold. */
function mismatch(subject: Subject, result: Values): string | undefined {
  const found = asList(result.resources).map(asObject);
  const [live] = found;
  if (!live || found.length > 1) return `the info module returned ${found.length} resources`;
  if (live.resource_id !== subject.id) return `the info module returned ${textOf(live.resource_id)}`;
  const hooked = hooksOfResource(subject.resource)
    .filter(({ kind }) => !isStep(kind))
    .map(({ field }) => field?.path.split('.')[0]);
  if (hooked.includes(undefined)) return undefined;
  const [spec, identity] = [toSpec(subject.product, subject.resource), identityOf(subject)];
  const versions = {
    config: subject.values,
    current: decode(spec, live, identity),
    omitted: 'keep',
  } as const;
  const paths = reconcile(spec, versions, identity)
    .changes.filter(({ path }) => !hooked.includes(String(path[0])))
    .map(({ path }) => formatPath(path));
  return paths.length > 0 ? `the info module's result differs in ${paths.join(', ')}` : undefined;
}

function openStack(
  { view, packageFolder }: Setup,
  folder: string,
  environment: Record<string, string>,
): Stack {
  const collection = collectionOf(view.settings);
  const place = { collections: packageFolder, folder, environment };
  const play = (
    name: string,
    subjects: Subject[],
    options: (subject: Subject) => Values,
    keywords?: Values,
  ) => {
    const tasks = subjects.map((subject) => ({
      key: subject.key,
      module: `${collection.fullName}.${moduleName(subject.product, subject.resource)}${name === 'info' ? '_info' : ''}`,
      options: options(subject),
      keywords,
    }));
    return runPlaybook(place, name, tasks);
  };
  const naming = (subject: Subject) => namingOptions(subject.resource, named(subject), false);
  return {
    async apply(subjects) {
      await play('apply', subjects, (subject) =>
        taskOptions(subject.resource, subject.values, subject.previous),
      );
    },
    async pending(subjects) {
      const options = (subject: Subject) => ({
        ...taskOptions(subject.resource, subject.values),
        ...(extraOptions(subject.resource).hasWriteOnly && { update_write_only: 'on_create' }),
      });
      const results = await play('check', subjects, options, { check_mode: true, diff: true });
      return findingsOf(subjects, ({ key }) =>
        results[key]?.changed === false
          ? undefined
          : `check mode reports a change: ${textOf(results[key]?.diff)}`,
      );
    },
    async adopt(subjects) {
      const results = await play('info', subjects, (subject) => ({
        ...naming(subject),
        ...(extraOptions(subject.resource).hasSecrets && { return_secrets: true }),
      }));
      return findingsOf(subjects, (subject) => mismatch(subject, results[subject.key] ?? {}));
    },
    async destroy(subjects) {
      const deletable = subjects.filter(({ resource }) => resource.delete).toReversed();
      await play('destroy', deletable, (subject) => ({
        ...deleteRequestOptions(subject.resource, subject.values),
        ...naming(subject),
        ...deletingOptions(subject.resource),
      }));
    },
    stage(scene) {
      const apply = () => runTasks(place, 'apply', sceneTasks(collection, scene, 1));
      // A write-only option is sent on every run.
      const isResent = (task: string) =>
        scene.steps.some(
          ({ label, resource }) => task.endsWith(` ${label}`) && extraOptions(resource).hasWriteOnly,
        );
      return {
        apply,
        async pending() {
          const changed = [...(await apply()).matchAll(/^TASK \[(.*)\] \**\nchanged:/gm)];
          return changed.map(([, task = '']) => task).filter((task) => !isResent(task));
        },
        destroy: () => runTasks(place, 'destroy', sceneTasks(collection, scene)),
      };
    },
    grant: (grants) => granting(place, collection.fullName, grants),
    createLimit,
    updateLimit,
  };
}

export const driver = pythonDriver('ansible-playbook', openStack);
