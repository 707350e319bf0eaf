// An example as a configuration.
import type { Referent } from '../../compiler/model/connections.js';
import { writeScene, type Language, type Scene, type Step } from '../kit/pages/scenes.js';
import { hclBlock, hclResource, hclString, type Attribute } from './hcl.js';
import { attributeName, iamArguments, typeName } from './names.js';

export function configurationOf(scene: Scene, prefix: string): string {
  const typeOf = ({ product, resource, grant }: Omit<Step, 'label' | 'values'>) =>
    `${prefix}_${typeName(product, resource)}${grant ? '_iam_member' : ''}`;
  const reference = ({ companion, trail }: Referent) => {
    const path = trail.map((field) => attributeName(companion.resource, field)).join('[0].');
    return `${typeOf(companion)}.${companion.name}.${path || 'id'}`;
  };
  // A sign at the end of a text would join the one that starts a reference.
  const quoted = (text: string) =>
    hclString(text)
      .slice(1, -1)
      .replace(/[$%]$/, (sign) => `\${"${sign}"}`);
  const language: Language = {
    joined: ([first = '', ...rest]) =>
      rest.length === 0 && typeof first !== 'string'
        ? reference(first)
        : `"${[first, ...rest].map((piece) => (typeof piece === 'string' ? quoted(piece) : `\${${reference(piece)}}`)).join('')}"`,
    encoded: (text) => `base64encode(${hclString(text)})`,
  };
  const awaited = scene.awaited.map((step) => `${typeOf(step)}.${step.label}`);
  const last: Attribute[] = awaited.length > 0 ? [['depends_on', `[${awaited.join(', ')}]`]] : [];
  const block = (step: Step, index: number) => {
    const { label, product, resource, values, grant } = step;
    if (!grant)
      return hclResource(typeOf(step), label, resource, values, index === scene.steps.length - 1 ? last : []);
    return hclBlock(`resource "${typeOf(step)}" "${label}"`, [
      ...iamArguments(product, resource).map(({ name, field }): Attribute => [
        name,
        reference({ companion: grant.parent, trail: [field] }),
      ]),
      ['role', hclString(grant.role)],
      ['member', hclString(grant.member)],
    ]).join('\n');
  };
  return writeScene(scene, language, (steps) => steps.map(block).join('\n\n'));
}
