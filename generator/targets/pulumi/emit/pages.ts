// A page for each class and function, in the order of the Pulumi Registry's: examples, inputs, outputs, import.
import { lowerFirst } from '../../../compiler/model/names.js';
import type { Resource } from '../../../compiler/model/types.js';
import { sentences } from '../../kit/pages/facts.js';
import { markdownHeader } from '../../kit/pages/guides.js';
import { code, paragraphs, plain, prose } from '../../kit/pages/markdown.js';
import { exampleView, overviewOf } from '../../kit/pages/overview.js';
import { entryOf, referenceOf, type Entry } from '../../kit/pages/reference.js';
import type { Files, Templates } from '../../kit/target.js';
import type { PackageNames } from '../keys.js';
import { voiceOf } from '../model/members.js';
import type {
  ClassModel,
  Family,
  FunctionModel,
  Member,
  Module,
  Property,
  TypeReference,
} from '../model/types.js';
import { memberToken } from '../names.js';
import { importCommand, sampleCode } from './docs.js';
import { classOf } from './examples.js';

export const pagePath = (module: string, member: string): string => `${module}/${lowerFirst(member)}.md`;

function typeName(type: TypeReference): string {
  if (type.kind === 'list' || type.kind === 'map') return `${type.kind} of ${typeName(type.item)}`;
  return type.kind === 'object' ? type.name : type.kind === 'double' ? 'number' : type.kind;
}

const objectIn = (type: TypeReference): string | undefined =>
  'item' in type ? objectIn(type.item) : type.kind === 'object' ? type.name : undefined;

const plainEntry = ({ name, type, description, required, secret }: Member, output?: boolean): Entry => ({
  name,
  type: typeName(type),
  text: prose(description),
  required,
  output,
  sensitive: secret,
});

class PageWriter {
  private readonly types: Map<string | undefined, Member[]>;

  constructor(
    private readonly module: Module,
    private readonly family: Family,
    private readonly names: PackageNames,
  ) {
    this.types = new Map(family.types.map(({ name, members }) => [name, members]));
  }

  private entries(model: ClassModel, resource?: Resource): Entry[] {
    const voice = voiceOf(model.properties);
    const level = (members: Member[], properties: Property[] = []): Entry[] =>
      members.flatMap((member) => {
        const { field, children } = properties.find(({ name }) => name === member.name) ?? {};
        if (!field) return [];
        const entry = entryOf(field, typeName(member.type), voice, resource);
        return {
          ...entry,
          text: sentences(entry.text, member.note).join(' '),
          required: member.required,
          sensitive: member.secret,
          children: level(this.types.get(objectIn(member.type)) ?? [], children),
        };
      });
    const id = `In the form ${code(model.importForms[0] ?? '')}.`;
    const entries = level(model.members, model.properties);
    return resource ? [...entries, { name: 'id', type: 'string', text: id, output: true }] : entries;
  }

  private samples(model: ClassModel | FunctionModel) {
    return model.samples.map((sample) => {
      const program = sampleCode(this.names, this.module.name, model, sample);
      if (!('steps' in sample)) return { title: '', description: '', code: program, isConnected: false };
      const products = new Map(sample.steps.map((step) => [step.resource, step]));
      return exampleView(sample, program, (resource) =>
        voiceOf(classOf(products.get(resource) ?? { product: this.module.product, resource }).properties),
      );
    });
  }

  private common(model: ClassModel | FunctionModel) {
    const { classes, functions } = this.family;
    const others = [...classes, ...functions].filter((other) => other !== model);
    return {
      header: markdownHeader(this.module.product.file),
      name: `${this.module.name}.${plain(model.name)}`,
      token: memberToken(this.names.name, this.module.name, model.name),
      description: paragraphs(model.description),
      deprecation: prose(model.deprecation ?? ''),
      examples: this.samples(model),
      related: others.map(({ name }) => `[${code(name)}](${lowerFirst(name)}.md)`).join(', '),
    };
  }

  ofClass(model: ClassModel): object {
    const { source } = this.family;
    const resource = model.kind === 'resource' && 'resource' in source ? source.resource : undefined;
    return {
      ...this.common(model),
      ...(resource ? overviewOf(resource, voiceOf(model.properties)) : { links: [], gaps: [], rules: [] }),
      ...referenceOf(this.entries(model, resource)),
      isGrant: !resource,
      importCommand: importCommand(this.names, this.module.name, model),
      importForms: model.importForms.map(code),
    };
  }

  ofFunction(model: FunctionModel): object {
    const results = model.results.filter(({ name }) => !model.args.some((arg) => arg.name === name));
    const [owner] = this.family.classes;
    const isOfResource = model.kind === 'get' || model.kind === 'list';
    return {
      ...this.common(model),
      ...referenceOf([
        ...model.args.map((arg) => plainEntry(arg)),
        ...results.map((one) => plainEntry(one, true)),
      ]),
      outputForm: `${model.name}Output`,
      owner: isOfResource && owner ? `[${code(owner.name)}](${lowerFirst(owner.name)}.md)` : '',
    };
  }
}

export function pageFiles(module: Module, family: Family, names: PackageNames, templates: Templates): Files {
  const writer = new PageWriter(module, family, names);
  const page = (name: string, template: string, view: object) =>
    [
      `docs/${pagePath(module.name, name)}`,
      { text: templates.render(`docs/${template}.md.hbs`, view) },
    ] as const;
  return new Map([
    ...family.classes.map((model) => page(model.name, 'resource', writer.ofClass(model))),
    ...family.functions.map((model) => page(model.name, 'function', writer.ofFunction(model))),
  ]);
}
