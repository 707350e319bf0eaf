// Compares a resource's fields with its schema.
import { innermostSchema, resolveSchema, type Schema } from '../../../formats/schema.js';
import { canBeNamed, FieldConverter } from '../draft/fields.js';
import { attempted } from '../draft/unsupported.js';
import { states } from '../draft/prose.js';
import { isPlaceholder } from '../draft/shapes.js';
import { toYaml } from '../../../formats/yaml/write.js';
import { isConverted, type Kind } from '../../../core/index.js';
import type { ModelShape, Resource } from '../../../compiler/model/types.js';
import { innermost } from '../../../compiler/model/walk.js';
import type { FieldDefinition } from '../../../compiler/keys/field.js';
import { apiTreeOf, type ApiNode } from '../../../compiler/model/api-tree.js';
import type { FieldGap, Observation, TypeUse } from './findings.js';
import type { Source } from './source.js';

const KINDS = new Map<string | undefined, Kind[]>([
  ['string', ['string']],
  ['integer', ['integer']],
  ['number', ['double', 'integer']],
  ['boolean', ['boolean']],
  ['array', ['list']],
]);

function kindsOf(schema: Schema): Kind[] | undefined {
  if (schema.type === 'string' && schema.format?.endsWith('int64')) return ['integer', 'string'];
  if (schema.type === 'object') return schema.additionalProperties ? ['map', 'object'] : ['object'];
  return KINDS.get(schema.type);
}

interface Place {
  path: string[];
  /** The schemas that contain it. */
  within: string[];
}

class FieldComparison {
  readonly found: Observation[] = [];
  readonly typeUses: TypeUse[] = [];

  constructor(
    private readonly document: Source,
    private readonly resource: Resource,
    private readonly typeNames: ReadonlySet<string>,
  ) {}

  private note(kind: Observation['kind'], node: ApiNode, path: string, message: string): void {
    this.found.push({ kind, path, message, location: node.location });
  }

  private typeMismatch(shape: ModelShape, written: Schema): string | undefined {
    const schema = resolveSchema(this.document, written);
    if (shape.kind === 'json' || kindsOf(schema) === undefined) return undefined;
    if (!kindsOf(schema)?.includes(shape.kind)) return `${shape.type} here, but ${schema.type} in the API`;
    const inner = schema.items ?? schema.additionalProperties;
    const problem = shape.item && inner && this.typeMismatch(shape.item, inner);
    return problem && `a collection of ${problem}`;
  }

  private compareEnums(node: ApiNode, ours: string[], schema: Schema, keys: string[]): void {
    if (!schema.enum) return;
    const path = keys.join('.');
    for (const value of ours.filter((candidate) => !schema.enum?.includes(candidate)))
      this.note('undocumented', node, `${path}=${value}`, 'The API has no such value.');
    const lacking = schema.enum.filter((value) => !ours.includes(value) && !isPlaceholder(value, schema));
    const wanted = lacking.filter((value) => !this.resource.omitted.includes(`${path}=${value}`));
    for (const value of lacking) {
      const yaml = value === wanted.at(-1) ? toYaml({ enum_values: [...ours, ...wanted] }) : undefined;
      const gap = { holder: keys, value, isBeta: node.field?.minVersion === 'beta' };
      const { location } = node;
      const message = 'The API has this value.';
      this.found.push({
        kind: 'missing',
        path: `${path}=${value}`,
        message,
        location,
        gap,
        ...(yaml && { yaml }),
      });
    }
  }

  /** The field as the importer would write it, unless the importer would refuse it. */
  private draft({ holder, key, siblings }: FieldGap): { field?: FieldDefinition; yaml?: string } {
    if (!canBeNamed(key)) return {};
    const { result = {} } = attempted(() => {
      const options = {
        isGoogle: this.document.importer === 'discovery',
        maxDepth: 2,
        prefix: this.resource.name,
        takenNames: this.typeNames,
      };
      const converter = new FieldConverter(this.document, siblings[key] ?? {}, options);
      const field = converter.lateField(siblings, key, holder.length > 0);
      const { types } = converter;
      return { field, yaml: toYaml([field]) + (types.length > 0 ? toYaml({ types }) : '') };
    });
    return result;
  }

  private noteMissing(parent: ApiNode, gap: FieldGap): void {
    const { field, yaml } = this.draft(gap);
    const typeName = parent.field && innermost(parent.field).typeName;
    const isRequired = states(gap.siblings[gap.key] ?? {}, 'required');
    const adjective = field?.output ? 'output ' : isRequired ? 'required ' : '';
    this.found.push({
      kind: 'missing',
      path: [...gap.holder, gap.key].join('.'),
      message: `The API has this ${adjective}field${typeName ? ` in what is the type ${typeName} here` : ''}.`,
      location: parent.location,
      ...(yaml && { yaml, gap }),
    });
  }

  private compareNode(node: ApiNode, written: Schema, { path, within }: Place): void {
    const { field } = node;
    const name = path.join('.');
    const problem = field && !isConverted(field) && this.typeMismatch(field, written);
    if (problem) return this.note('mismatch', node, name, `It is ${problem}.`);
    if (field && node.isSent && states(written, 'output') && !this.resource.identity.includes(field.path))
      this.note('mismatch', node, name, 'Users can set it here, but in the API it is output only.');
    if ((field && isConverted(field)) || written.facts?.readAt) return;
    const { schema, passed } = innermostSchema(this.document, written);
    const values = field && innermost(field).enumValues;
    if (values) this.compareEnums(node, values, schema, path);
    const typeName = field && innermost(field).typeName;
    if (typeName && schema.properties) this.typeUses.push({ typeName, schema, path: name });
    const isOpen = (schema.type ?? 'any') === 'any' || (field && innermost(field).kind === 'json');
    if (!isOpen && (node.children.size > 0 || (field && innermost(field).fields)))
      this.compareObject(node, schema, { path, within: [...within, ...passed] });
  }

  compareObject(node: ApiNode, { properties = {} }: Schema, { path, within }: Place): void {
    for (const [key, child] of node.children) {
      const schema = Object.hasOwn(properties, key) ? properties[key] : undefined;
      if (schema) this.compareNode(child, schema, { path: [...path, key], within });
      else this.note('undocumented', child, [...path, key].join('.'), 'The API has no such field.');
    }
    for (const [key, schema] of Object.entries(properties)) {
      const isParameter = path.length === 0 && this.resource.identity.includes(key);
      const isVariantKey = Object.hasOwn(node.field?.variant ?? {}, key);
      // A recursive type has to end somewhere.
      const { passed } = innermostSchema(this.document, schema);
      const recurs = within.slice(1).some((name) => passed.has(name));
      if (!node.children.has(key) && !isParameter && !isVariantKey && !recurs)
        this.noteMissing(node, {
          holder: path,
          key,
          siblings: properties,
          isBeta: node.field?.minVersion === 'beta',
        });
    }
  }
}

/** `typeNames` are those that the product already has, which pasted YAML must not define again. */
export function compareFields(
  document: Source,
  resource: Resource,
  body: Schema,
  typeNames: ReadonlySet<string>,
): { found: Observation[]; typeUses: TypeUse[] } {
  const comparison = new FieldComparison(document, resource, typeNames);
  // An item that is written through its parent sends the parent's token.
  const own = resource.create.edit ? { ...resource, concurrencyToken: undefined } : resource;
  comparison.compareObject(apiTreeOf(own), resolveSchema(document, body), {
    path: [],
    within: [body.$ref ?? ''],
  });
  return comparison;
}
