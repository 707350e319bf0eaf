// The parts of a resource's page that the tools with state share, in Markdown.
import { kebabCase } from '../../../compiler/model/names.js';
import type { Resource } from '../../../compiler/model/types.js';
import { entry, fillName, lastSegment, matchTemplate, textOf, variablesOf } from '../../../core/index.js';
import { gapsOf, rulesOf, sentences, type Voice } from './facts.js';
import { code, link, paragraphs, plain, prose } from './markdown.js';
import type { Scene } from './scenes.js';

const USUAL: Record<string, string> = {
  project: 'my-project',
  location: 'us-central1',
  region: 'us-central1',
  zone: 'us-central1-a',
};

/** An id in this format, of what the first example creates. */
export function sampleId(resource: Resource, format: string): string {
  const { values } = resource.examples[0] ?? {};
  const given = (name: string) => textOf(entry(values, name));
  const whole = variablesOf(format)
    .map(given)
    .find((text) => text.includes('/') && matchTemplate(format, text));
  const parts = variablesOf(format).map((name) => {
    const field = resource.fields.find((candidate) => candidate.name === name);
    const text = format.includes(`{{%${name}}}`) ? given(name) : lastSegment(given(name));
    return [
      name,
      text || textOf(field?.defaultValue ?? entry(USUAL, name)) || `my-${kebabCase(name)}`,
    ] as const;
  });
  return whole ?? fillName(format, Object.fromEntries(parts));
}

/** One argument of a shell command, on one line. */
export function shellWord(text: string): string {
  const line = text.replace(/\s/g, ' ');
  return /^\w[\w@%+=:,./-]*$/.test(line) ? line : `'${line.replaceAll("'", "'\\''")}'`;
}

/** What must be done to a resource before it can be destroyed. */
function obstaclesOf(resource: Resource, voice: Voice, subject = ''): string[] {
  const guards = resource.fields.filter((field) => field.blocksDelete && !field.hidden);
  return sentences(
    ...guards.map((guard) => {
      const name = code(voice.nameOf(guard)) + subject;
      const usually = guard.defaultValue === true ? ', as it is by default' : '';
      return `Destroying fails while ${name} is \`true\`${usually}. Set it to \`false\` and apply that first.`;
    }),
    !resource.delete && `The API cannot delete a ${resource.name}, so destroying only forgets it.`,
  );
}

export function overviewOf(resource: Resource, voice: Voice) {
  return {
    description: paragraphs(resource.description),
    deprecation: prose(resource.deprecation ?? ''),
    gaps: gapsOf(resource).map(paragraphs),
    links: (resource.links ?? []).map(link),
    rules: rulesOf(resource, voice),
    obstacles: obstaclesOf(resource, voice),
    timeouts: Object.entries({ ...resource.timeoutMinutes }).map(([step, minutes]) => ({ step, minutes })),
    deletionPolicy: resource.deletionPolicyDefault ?? 'DELETE',
  };
}

export function exampleView(scene: Scene, program: string, voiceOf: (resource: Resource) => Voice) {
  const created = scene.companions.length > 0 ? scene.steps.filter((step) => !step.grant) : [];
  return {
    title: plain(scene.title),
    description: paragraphs(scene.example.description),
    code: program,
    isConnected: created.length > 0,
    obstacles: created.flatMap(({ label, resource }) =>
      obstaclesOf(resource, voiceOf(resource), ` of ${code(label)}`),
    ),
  };
}
