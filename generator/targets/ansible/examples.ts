// A module's EXAMPLES.
import { apiPathOf, deepEqual, entry, mapValues, type Values } from '../../core/index.js';
import type { Referent } from '../../compiler/model/connections.js';
import { words } from '../../compiler/model/names.js';
import type { Product, Resource } from '../../compiler/model/types.js';
import { scenesOf, variableOf, writeScene, type Scene, type Step } from '../kit/pages/scenes.js';
import { yamlComment, yamlTasks, yamlText, type Yaml } from '../kit/python/yaml.js';
import { deletingOptions } from './extra-options.js';
import { iamParentOption, moduleName, optionName } from './names.js';
import type { Collection } from './settings.js';
import { deleteRequestOptions, namingOptions, taskOptions } from './task-options.js';

export const nounOf = ({ name }: { name: string }): string => words(name).join(' ');

/** After a dot, Jinja would take these for a dictionary's methods. */
const METHODS = /^(clear|copy|fromkeys|get|items|keys|pop|popitem|setdefault|update|values)$/;
const member = (key: string) => (/^[A-Za-z]\w*$/.test(key) && !METHODS.test(key) ? `.${key}` : `['${key}']`);

/** An output is in the API's own object. */
function reference({ companion, trail }: Referent): string {
  const last = trail.at(-1);
  const keys = !last
    ? ['resource_id']
    : last.output && !companion.resource.identity.includes(last.path)
      ? trail.flatMap((field) => (field.readPath ?? apiPathOf(field)).split('.'))
      : ['resource_options', ...trail.map(optionName)];
  return `{{ ${variableOf(companion.name, companion.resource)}${keys.map(member).join('')} }}`;
}

const JINJA = {
  joined: (pieces: (string | Referent)[]) =>
    yamlText(
      pieces
        .map((piece) =>
          typeof piece === 'string' ? piece.replace(/\{(?=[{%#]|$)/g, "{{ '{' }}") : reference(piece),
        )
        .join(''),
    ),
  encoded: (text: string) => yamlText(`{{ '${text}' | b64encode }}`),
};

const moduleOf = ({ fullName }: Collection, { product, resource, grant }: Step) =>
  `${fullName}.${moduleName(product, resource)}${grant ? '_iam_member' : ''}`;

/** The task of an example that stands alone, and that of its update. */
function aloneTasks(collection: Collection, { title, example }: Scene, step: Step): Yaml[] {
  const { resource, values } = step;
  const name = example.title ? title.replace(/\s+/g, ' ') : `Create the ${nounOf(resource)}`;
  const create = { name, [moduleOf(collection, step)]: taskOptions(resource, values) };
  const { updated } = example;
  if (!updated) return [create];
  const differing = (from: Values) =>
    mapValues(from, (value, key) =>
      deepEqual(entry(example.values, key), entry(updated, key)) ? undefined : value,
    );
  const change = {
    ...namingOptions(resource, updated),
    ...taskOptions(resource, differing(updated), differing(example.values)),
  };
  return [create, { name: 'Change it, and leave the rest as it is', [moduleOf(collection, step)]: change }];
}

/** One block that creates everything, and one that deletes it in reverse order. A grant goes with its resource. */
function connectedTasks(
  collection: Collection,
  scene: Scene,
  steps: Step[],
  hold: (text: string) => string,
): Yaml[] {
  const subject = ({ label, resource }: Step) => `the ${nounOf(resource)} ${label}`;
  const creating = steps.map((step) => {
    const { label, product, resource, values, grant } = step;
    if (!grant)
      return {
        name: `Create ${subject(step)}`,
        [moduleOf(collection, step)]: taskOptions(resource, values),
        register: step === steps.at(-1) ? undefined : variableOf(label, resource),
      };
    const { parent, ...granted } = grant;
    const result = hold(yamlText(`{{ ${variableOf(parent.name, resource)} }}`));
    return {
      name: `Grant a role on the ${nounOf(resource)} ${parent.name}`,
      [moduleOf(collection, step)]: { [iamParentOption(product, resource)]: result, ...granted },
    };
  });
  const deleting = steps
    .filter(({ resource, grant }) => resource.delete && !grant)
    .map((step) => ({
      name: `Delete ${subject(step)}`,
      [moduleOf(collection, step)]: {
        ...namingOptions(step.resource, step.values),
        ...deleteRequestOptions(step.resource, step.values),
        ...deletingOptions(step.resource),
      },
    }));
  return [
    { name: scene.title.replace(/\s+/g, ' '), block: creating },
    ...(deleting.length > 0 ? [{ name: 'Destroy all of that', block: deleting.toReversed() }] : []),
  ];
}

/** Of an example that uses other resources, `blocks` can be 1 to leave out its destruction. */
export const sceneTasks = (collection: Collection, scene: Scene, blocks = 2): string =>
  writeScene(scene, JINJA, (steps, hold) =>
    yamlTasks(
      scene.companions.length > 0
        ? connectedTasks(collection, scene, steps, hold).slice(0, blocks)
        : steps.flatMap((step) => aloneTasks(collection, scene, step)),
    ),
  );

export const exampleTasks = (collection: Collection, product: Product, resource: Resource): string =>
  scenesOf(product, resource)
    .map((scene) => yamlComment(scene.example.description) + sceneTasks(collection, scene))
    .join('\n');
