// `schema.json`. Each product's entries are fragments, which go into gaps in the package's part.
import { nonEmpty } from '../../../compiler/collections.js';
import { headerLines } from '../../kit/header.js';
import type { Gap, OutputFile, RenderContext } from '../../kit/target.js';
import { packageNames, type PackageNames } from '../keys.js';
import type { ClassModel, Family, FunctionModel, Member, ObjectType, TypeReference } from '../model/types.js';
import { memberToken, aliasTokens, typeToken } from '../names.js';
import { documentation } from './docs.js';

const SECTIONS = ['resources', 'functions', 'types'] as const;
const SEPARATOR = ',\n';

type Sections = Record<(typeof SECTIONS)[number], string>;

/** The entries of an object that stands within the top one, without its braces. */
const entriesText = (owner: object): string =>
  JSON.stringify([owner], null, 2).slice('[\n  {\n'.length, -'\n  }\n]'.length);

/** Pulumi reads `{{% … %}}` in a description as a directive. */
const prose = (text: string | undefined) => text?.replaceAll('{{%', '{{&#37;') || undefined;

function namesWhere(members: Member[], trait: 'required' | 'alwaysSet'): string[] | undefined {
  return nonEmpty(members.filter((member) => member[trait]).map(({ name }) => name));
}

class SchemaWriter {
  constructor(
    private readonly names: PackageNames,
    private readonly module: string,
  ) {}

  private reference(type: TypeReference): object {
    switch (type.kind) {
      case 'list':
        return { type: 'array', items: this.reference(type.item) };
      case 'map':
        return { type: 'object', additionalProperties: this.reference(type.item) };
      case 'object':
        return { $ref: `#/types/${typeToken(this.names.name, this.module, type.name)}` };
      default:
        return { type: type.kind === 'double' ? 'number' : type.kind };
    }
  }

  properties(members: Member[], view?: 'inputs' | 'state'): object {
    const rowOf = ({ type, description, deprecation, secret, replaces }: Member) =>
      Object.assign(this.reference(type), {
        secret: secret || undefined,
        willReplaceOnChanges: (replaces && view === 'inputs') || undefined,
        deprecationMessage: prose(deprecation),
        // In the state, docs would only repeat those of the outputs.
        description: view === 'state' ? undefined : prose(description),
      });
    return Object.fromEntries(members.map((member) => [member.name, rowOf(member)]));
  }

  private docs(model: ClassModel | FunctionModel): object {
    return {
      description: prose(documentation(this.names, this.module, model)),
      deprecationMessage: prose(model.deprecation),
    };
  }

  resource(model: ClassModel): object {
    const inputs = model.members.filter((member) => !member.outputOnly);
    return {
      ...this.docs(model),
      properties: this.properties(model.members),
      required: namesWhere(model.members, 'alwaysSet'),
      inputProperties: this.properties(inputs, 'inputs'),
      requiredInputs: namesWhere(inputs, 'required'),
      aliases: aliasTokens(this.names, this.module, model).map((type) => ({ type })),
      // Other languages get `get` from this.
      stateInputs: { type: 'object', properties: this.properties(model.members, 'state') },
    };
  }

  function(model: FunctionModel): object {
    return {
      ...this.docs(model),
      inputs: {
        type: 'object',
        properties: this.properties(model.args),
        required: namesWhere(model.args, 'required'),
      },
      outputs: {
        type: 'object',
        properties: this.properties(model.results),
        required: namesWhere(model.results, 'alwaysSet'),
      },
    };
  }

  type({ members, outputOnly }: ObjectType): object {
    const requiredOutputs = namesWhere(members, 'alwaysSet');
    return {
      type: 'object',
      properties: this.properties(members),
      required: outputOnly ? requiredOutputs : namesWhere(members, 'required'),
      language: outputOnly || !requiredOutputs ? undefined : { nodejs: { requiredOutputs } },
    };
  }
}

/** One family's entries, by section. */
export function schemaEntries(
  module: string,
  { classes, functions, types }: Family,
  names: PackageNames,
): Sections {
  const writer = new SchemaWriter(names, module);
  const section = <T extends { name: string }>(
    models: T[],
    token: typeof typeToken,
    write: (model: T) => object,
  ) =>
    entriesText(
      Object.fromEntries(models.map((model) => [token(names.name, module, model.name), write(model)])),
    );
  return {
    resources: section(classes, memberToken, (model) => writer.resource(model)),
    functions: section(functions, memberToken, (model) => writer.function(model)),
    types: section(types, typeToken, (type) => writer.type(type)),
  };
}

/** By section. An empty one is left out. */
export function schemaFragments(families: Sections[]): Record<string, string> {
  const joined = SECTIONS.map((section) => {
    const texts = families.map((entries) => entries[section]).filter(Boolean);
    return [section, texts.join(SEPARATOR)] as const;
  });
  return Object.fromEntries(joined.filter(([, text]) => text));
}

export function schemaFile(
  filledSections: string[],
  settings: Member[],
  modules: Record<string, string>,
  subject: string,
  context: RenderContext,
): OutputFile {
  const names = packageNames(context.settings);
  const properties = new SchemaWriter(names, 'index').properties(settings);
  const top = {
    name: names.name,
    version: context.settings.version,
    description: `${subject} resources for Pulumi.`,
    attribution: headerLines('products/').join(' '),
    license: context.settings.license,
    meta: { moduleFormat: '(.*)(?:/[^/]*)' },
    language: {
      csharp: { namespaces: modules, respectSchemaVersion: true },
      go: {
        // Pulumi's own default, but without the hyphens that its generator drops from the folder's name.
        importBasePath: `example.com/pulumi-${names.name}/sdk/go/${names.name.replaceAll('-', '')}`,
        generateResourceContainerTypes: true,
        respectSchemaVersion: true,
      },
      nodejs: { packageName: names.npmName, respectSchemaVersion: true },
      python: { pyproject: { enabled: true }, respectSchemaVersion: true },
    },
    config: { variables: properties },
    provider: {
      description: 'Settings for the resources that name this provider.',
      inputProperties: properties,
    },
  };
  let text = JSON.stringify(top, null, 2).slice(0, -'\n}'.length);
  const gaps: Gap[] = [];
  for (const section of SECTIONS) {
    const isFilled = filledSections.includes(section);
    text += `,\n  "${section}": {${isFilled ? '\n' : ''}`;
    gaps.push({ offset: Buffer.byteLength(text), fragment: section, separator: SEPARATOR });
    text += isFilled ? '\n  }' : '}';
  }
  return { text: `${text}\n}\n`, gaps };
}
