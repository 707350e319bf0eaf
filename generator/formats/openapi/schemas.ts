// Turns the document's JSON Schemas into ours, in which each object is named and nothing is composed.
import type { Location } from '../../compiler/diagnostics/diagnostic.js';
import { compact } from '../../compiler/model/walk.js';
import { asList, asObject, entry, type Maybe, type Values } from '../../core/index.js';
import type { Schema } from '../schema.js';
import { Forms, type Form } from './forms.js';
import { DOCUMENT_LIMITS } from './limits.js';
import { numberAt, textAt } from './values.js';

/** With more, the lists of what excludes what would outweigh the rest of a definition. */
const MOST_EXCLUSIVE = 16;

function describe({ notes, type, values, doubt }: Form): Schema {
  const texts = values?.filter((value) => typeof value === 'string');
  return compact({
    format: textAt(notes, 'format'),
    description: textAt(notes, 'description'),
    enum: type === 'string' ? texts : undefined,
    readOnly: notes.readOnly === true,
    deprecated: notes.deprecated === true,
    facts: {
      traits: notes.writeOnly === true ? { input: true } : {},
      isSecret: notes.format === 'password',
      isNullable: notes.nullable === true,
      isSet: notes.uniqueItems === true,
      default: entry(notes, 'default'),
      example: entry(notes, 'example') ?? asList(entry(notes, 'examples'))[0] ?? undefined,
      choices: type === 'string' ? undefined : values,
      minimum: numberAt(notes, 'minimum'),
      maximum: numberAt(notes, 'maximum'),
      minLength: numberAt(notes, 'minLength'),
      maxLength: numberAt(notes, 'maxLength'),
      shapeless: doubt,
    },
  });
}

/** The properties that are in no branch together with this one. */
function conflictsOf(name: string, { branches = [], properties }: Form): string[] | undefined {
  if (properties.size > MOST_EXCLUSIVE || branches.length > MOST_EXCLUSIVE) return undefined;
  const beside = new Set(branches.filter((branch) => branch.includes(name)).flat());
  const others = [...new Set(branches.flat())].filter((other) => !beside.has(other));
  return beside.size > 0 && others.length > 0 ? others : undefined;
}

export class SchemaReader {
  private readonly forms: Forms;
  private readonly givenNames: Map<Maybe, string>;
  private readonly objects = new Map<Values, { name: string; form: Form }>();

  constructor(document: Values, start: Location) {
    this.forms = new Forms(document, start);
    const named = entry(document, 'definitions') ?? entry(entry(document, 'components'), 'schemas');
    this.givenNames = new Map(Object.entries(asObject(named)).map(([name, schema]) => [schema, name]));
  }

  /** `hint` names an object that the document does not. */
  read(raw: Maybe, hint: string, within: Form[] = []): Schema {
    const form = this.forms.of(raw);
    const schema = describe(form);
    if (within.includes(form) || within.length > DOCUMENT_LIMITS.depth) return schema;
    const inner = (part: Maybe) => this.read(part, hint, [...within, form]);
    if (form.type === 'array') return { ...schema, type: 'array', items: inner(form.items) };
    if (form.type !== 'object') return { ...schema, type: form.type };
    if (form.properties.size > 0) return { ...schema, $ref: this.nameOf(form, hint) };
    return { ...schema, type: 'object', additionalProperties: inner(form.others) };
  }

  private nameOf(form: Form, hint: string): string {
    const { origin } = form;
    const name =
      this.objects.get(origin)?.name ??
      `${this.givenNames.get(origin) ?? textAt(origin, 'title') ?? hint}#${this.objects.size}`;
    if (!this.objects.has(origin)) this.objects.set(origin, { name, form });
    return name;
  }

  /** Every object that the schemas read so far lead to. */
  finish(): Record<string, Schema> {
    const schemas: Record<string, Schema> = {};
    // The map grows on the way.
    for (const [origin, { name, form }] of this.objects) {
      const required = new Set(form.required);
      const properties = [...form.properties].map(([key, raw]): [string, Schema] => {
        const schema = this.read(raw, key);
        const facts = { ...schema.facts, conflicts: conflictsOf(key, form) };
        return [key, { ...schema, facts, required: required.has(key) }];
      });
      const description = textAt(origin, 'description');
      schemas[name] = { type: 'object', description, properties: Object.fromEntries(properties) };
    }
    return schemas;
  }
}
