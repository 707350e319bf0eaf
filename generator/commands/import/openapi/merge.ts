// Makes one schema of the three that a resource has: what a create takes, what an update takes, and what a read gives.
import { snakeCase } from '../../../compiler/model/names.js';
import { compact } from '../../../compiler/model/walk.js';
import { propertiesOf, type Facts, type Schema } from '../../../formats/schema.js';
import type { OpenApiDocument } from '../../../formats/openapi/index.js';
import { DEEPEST_SCHEMA, tooDeep } from '../draft/named-types.js';

/** A side is absent where the document does not describe it. */
export interface Sides {
  create?: Schema;
  update?: Schema;
  read?: Schema;
}

const SIDES = ['create', 'update', 'read'] as const;

function mapSides(sides: Sides, inside: (schema: Schema) => Schema | undefined): Sides {
  return Object.fromEntries(SIDES.map((side) => [side, sides[side] && inside(sides[side])]));
}

const SERVER_SETS =
  /^(id|uuid|self|href|links|(last_|date_)?(created?|creation|updated?|modified)(_(at|on|by|time|date|timestamp))?)$/;

const NAMES = ['value', 'login', 'username', 'slug', 'key', 'name', 'id'];

const isScalar = ({ type }: Schema) => type === 'string' || type === 'integer';
const isWritable = (schema?: Schema) => schema !== undefined && !schema.readOnly;

/** Why the server is likely to choose a value for a field that a create leaves out. */
function serverChoice({ create, update, read }: Sides, isFixed: boolean): string | undefined {
  if (isFixed)
    return 'no update can set it, and a value that the server chooses must not replace the resource.';
  const shape = create ?? update;
  if (!read || read.facts?.isNullable || !shape) return undefined;
  if (shape.enum) return 'the server is likely to choose one of the values.';
  // Text that is left out mostly comes back empty, and users must be able to empty it again.
  if (shape.type === 'string' && !shape.format) return undefined;
  if (!create) return 'a create cannot set it, so the server chooses.';
  return read.required ? 'every reply has it, although a request need not.' : undefined;
}

export class Merger {
  private depth = 0;

  /** Merged objects are added to the document's schemas. */
  constructor(
    private readonly document: OpenApiDocument,
    private readonly canUpdate: boolean,
  ) {}

  /** `isTop` says that these are the resource's own properties. */
  properties(sides: Sides, isTop = false): Record<string, Schema> {
    const described = mapSides(sides, (schema) => (schema.$ref === undefined ? undefined : schema));
    // A create that takes nothing is no less described.
    if (isTop) described.create ??= {};
    const keys = new Set(SIDES.flatMap((side) => Object.keys(propertiesOf(this.document, described[side]))));
    const inside = (key: string) =>
      mapSides(described, (schema) => {
        const properties = propertiesOf(this.document, schema);
        return Object.hasOwn(properties, key) ? properties[key] : undefined;
      });
    return Object.fromEntries(
      [...keys].map((key) => [key, this.property(key, inside(key), described, isTop)]),
    );
  }

  private property(key: string, own: Sides, holder: Sides, isTop: boolean): Schema {
    const [create, update] = [own.create, own.update].map((one) => (isWritable(one) ? one : undefined));
    const sent = create ?? update;
    if (!sent) return { ...(own.read ?? own.create ?? own.update), readOnly: true };
    const readAt = this.keyWithin(sent, own.read);
    // A list of ids that comes back as a list of objects cannot be compared.
    const isReshaped =
      !readAt && isScalar(sent.items ?? sent) && (own.read?.items ?? own.read)?.$ref !== undefined;
    const read = own.read?.facts?.traits?.input || isReshaped ? undefined : own.read;
    const unread = isReshaped ? 'replies hold objects in its place.' : 'the document lists it in no reply.';
    const lacksUpdate = holder.update !== undefined && !update;
    const isShared = holder.read !== undefined && holder.read.$ref === (holder.create ?? holder.update)?.$ref;
    const isUnread = holder.read !== undefined && !read;
    const traits: Facts['traits'] = compact({
      immutable: lacksUpdate,
      input: sent.facts?.traits?.input ?? (isUnread && unread),
      defaulted: serverChoice({ create, update, read }, lacksUpdate || (isTop && !this.canUpdate)),
    });
    // Words such as "read only" say something else of a field that a request's own schema lists.
    if (!isShared) traits.output = false;
    else if (
      isTop &&
      SERVER_SETS.test(snakeCase(key)) &&
      !(create?.required && sent.type === 'string' && /id$/.test(key) && !sent.format)
    )
      traits.output = 'requests and replies share a schema, and servers set fields of this name.';
    const facts: Facts = {
      ...sent.facts,
      traits,
      readAt,
      isNullable: (update ?? sent).facts?.isNullable && (read ?? sent).facts?.isNullable,
      sentIn: !isTop ? undefined : lacksUpdate ? 'create' : create ? undefined : 'update',
      isAlwaysSent: isTop && !create && update?.required,
    };
    return {
      ...this.shape({ create, update, read }),
      description: sent.description ?? read?.description ?? update?.description,
      required: (isTop ? create : sent)?.required,
      facts,
    };
  }

  /** Requests often refer to another resource by its id or name, where replies hold all of it. */
  private keyWithin(sent: Schema, read: Schema | undefined): string | undefined {
    if (!isScalar(sent)) return undefined;
    const inner = propertiesOf(this.document, read);
    const keys = sent.enum
      ? ['value']
      : sent.type === 'integer' || sent.format === 'uuid'
        ? ['id', 'value']
        : NAMES;
    return keys.find((key) => inner[key]?.type === sent.type);
  }

  private shape(sides: Sides): Schema {
    const { create, update, read } = sides;
    const sent = create ?? update ?? {};
    if (++this.depth > DEEPEST_SCHEMA) throw tooDeep();
    const shape = { ...sent };
    if (sent.$ref !== undefined) shape.$ref = this.object(sides, sent.$ref);
    // Requests often leave open what replies spell out.
    else if (read && !read.$ref && sent.type === undefined && !sent.facts?.shapeless)
      Object.assign(shape, {
        type: read.type,
        items: read.items,
        additionalProperties: read.additionalProperties,
      });
    else if (read?.type === 'object' && sent.type === 'object' && !sent.additionalProperties?.type)
      shape.additionalProperties = read.additionalProperties;
    for (const key of ['items', 'additionalProperties'] as const)
      if (sent[key]?.$ref ?? sent[key]?.items)
        shape[key] = this.shape(mapSides(sides, (schema) => schema[key]));
    if (sent.enum && update?.enum) shape.enum = [...new Set([...sent.enum, ...update.enum])];
    this.depth--;
    return shape;
  }

  private object(sides: Sides, name: string): string {
    const { schemas } = this.document;
    const names = SIDES.map((side) => sides[side]?.$ref ?? '');
    if (names.every((other) => other === '' || other === name)) return name;
    const merged = `${name}#${names.map((other) => other.split('#').at(-1)).join('+')}`;
    if (Object.hasOwn(schemas, merged)) return merged;
    // It has its place before its properties, which may lead back to it.
    const schema = (schemas[merged] = { ...schemas[name] });
    try {
      schema.properties = this.properties(sides);
    } catch (cause) {
      Reflect.deleteProperty(schemas, merged);
      throw cause;
    }
    return merged;
  }
}
