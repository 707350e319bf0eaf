import { nonEmpty } from '../../compiler/collections.js';
import { diagnostic, InputError } from '../../compiler/diagnostics/diagnostic.js';
import { asList, asObject, entry, isObject, type Maybe, type Value, type Values } from '../../core/index.js';
import type { Schema } from '../schema.js';
import { DocumentFiles } from './files.js';
import { SchemaReader } from './schemas.js';
import type { OpenApiDocument, Operation, Parameter, SecurityScheme, Verb } from './types.js';
import { follow, textAt, textsAt } from './values.js';

const VERBS: Verb[] = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'];

/** Plain JSON is best. A JSON Patch is a list of edits, and not the resource. */
const jsonAmong = (types: string[]) =>
  types.find((type) => /^application\/json\b(?!-)/i.test(type)) ??
  types.find((type) => /[/+]json\s*(;|$)|^(\*|application)\/\*$/i.test(type) && !/json-patch/i.test(type));

/** YAML reads `2.0` and `1.5` as numbers. */
const written = (value: Maybe) => (typeof value === 'string' || typeof value === 'number' ? `${value}` : '');

function checkVersion(files: DocumentFiles, document: Value): void {
  const key = entry(document, 'swagger') === undefined ? 'openapi' : 'swagger';
  const version = written(entry(document, key));
  const problem =
    (entry(document, 'rootUrl') !== undefined && diagnostic('not-openapi/discovery', files.locate())) ||
    (version === '' && diagnostic('not-openapi', files.locate())) ||
    (!/^(2(\.0)?|3(\.[01](\.\d+.*)?)?)$/.test(version) &&
      diagnostic('not-openapi/version', files.locate(key), { version })) ||
    (!isObject(entry(document, 'paths') ?? {}) &&
      diagnostic('wrong-type', files.locate('paths'), { subject: '"paths"', type: 'a mapping' }));
  if (problem) throw new InputError([problem]);
}

const serversOf = (owner: Values): string[] =>
  asList(entry(owner, 'servers')).map((server) =>
    (textAt(server, 'url') ?? '').replace(/\{([^{}]*)\}/g, (whole, name: string) => {
      return written(entry(entry(entry(server, 'variables'), name), 'default') ?? whole);
    }),
  );

function serverOf(document: Values): string {
  if (entry(document, 'swagger') !== undefined) {
    const [host, schemes] = [textAt(document, 'host'), textsAt(document, 'schemes')];
    const scheme = schemes.includes('http') && !schemes.includes('https') ? 'http' : 'https';
    return `${host ? `${scheme}://${host}` : ''}${textAt(document, 'basePath') ?? ''}`;
  }
  const servers = serversOf(document);
  // A credential must not travel in the clear where the same server offers TLS.
  return servers.find((url) => url === servers[0]?.replace(/^http:/, 'https:')) ?? servers[0] ?? '';
}

function securitySchemesOf(document: Values): SecurityScheme[] {
  const all = asObject(
    entry(document, 'securityDefinitions') ?? entry(entry(document, 'components'), 'securitySchemes'),
  );
  const asked = asList(entry(document, 'security')).flatMap((choice) => Object.keys(asObject(choice)));
  return [...new Set([...asked, ...Object.keys(all)])].flatMap((key) => {
    const scheme = follow(document, entry(all, key));
    const type = textAt(scheme, 'type');
    const flow = scheme.flow === 'application' ? scheme : entry(entry(scheme, 'flows'), 'clientCredentials');
    if (!type) return [];
    return {
      type: type === 'http' ? (textAt(scheme, 'scheme') ?? '').toLowerCase() : type,
      description: textAt(scheme, 'description') ?? '',
      in: textAt(scheme, 'in'),
      name: textAt(scheme, 'name'),
      tokenUrl: textAt(flow, 'tokenUrl'),
    };
  });
}

class OperationReader {
  constructor(
    private readonly document: Values,
    private readonly schemas: SchemaReader,
  ) {}

  /** Swagger gives a body one schema, and OpenAPI 3 one for each media type. */
  private schemaIn(holder: Values): Schema | undefined {
    const content = asObject(entry(holder, 'content'));
    const schema = entry(entry(content, jsonAmong(Object.keys(content)) ?? '') ?? holder, 'schema');
    return schema === undefined ? undefined : this.schemas.read(schema, 'Body');
  }

  private parameter(raw: Values): Parameter {
    const name = textAt(raw, 'name') ?? '';
    const schema = this.schemaIn(raw) ?? this.schemas.read(raw, name);
    const description = textAt(raw, 'description') ?? schema.description;
    return {
      name,
      in: textAt(raw, 'in') ?? '',
      schema: { ...schema, description, required: raw.required === true },
    };
  }

  private request(raw: Values, parameters: Values[]): Pick<Operation, 'body' | 'bodyTypes'> {
    const inBody = parameters.find((parameter) => parameter.in === 'body');
    if (parameters.some((parameter) => parameter.in === 'formData')) return { bodyTypes: ['form data'] };
    const holder = inBody ?? follow(this.document, entry(raw, 'requestBody'));
    const offered = [textsAt(raw, 'consumes'), textsAt(this.document, 'consumes'), ['application/json']];
    const bodyTypes = inBody
      ? (offered.find((types) => types.length > 0) ?? [])
      : Object.keys(asObject(entry(holder, 'content')));
    return { bodyTypes, body: jsonAmong(bodyTypes) ? (this.schemaIn(holder) ?? {}) : undefined };
  }

  private replies(raw: Values): Pick<Operation, 'statuses' | 'reply' | 'replyHeaders'> {
    const all = Object.entries(asObject(entry(raw, 'responses')));
    const stated = all.filter(([status]) => status.startsWith('2'));
    const good = stated.length > 0 ? stated : all.filter(([status]) => status === 'default');
    const replies = good.map(([, reply]) => follow(this.document, reply));
    return {
      statuses: good.map(([status]) => Number(status) || 200),
      reply: replies.map((reply) => this.schemaIn(reply)).find(Boolean),
      replyHeaders: replies
        .flatMap((reply) => Object.keys(asObject(entry(reply, 'headers'))))
        .map((name) => name.toLowerCase()),
    };
  }

  read(path: string, item: Values, verb: Verb): Operation[] {
    const raw = follow(this.document, entry(item, verb.toLowerCase()));
    if (!isObject(entry(item, verb.toLowerCase()))) return [];
    const listed = [item, raw]
      .flatMap((owner) => asList(entry(owner, 'parameters')))
      .map((parameter) => follow(this.document, parameter));
    // The operation's own replace the path's.
    const parameters = [
      ...new Map(listed.map((one) => [`${textAt(one, 'in')} ${textAt(one, 'name')}`, one])).values(),
    ];
    const operation: Operation = {
      verb,
      path,
      deprecated: raw.deprecated === true,
      servers: nonEmpty(serversOf(raw)) ?? serversOf(item),
      parameters: parameters
        .filter((parameter) => parameter.in !== 'body' && parameter.in !== 'formData')
        .map((parameter) => this.parameter(parameter)),
      ...this.request(raw, parameters),
      ...this.replies(raw),
    };
    return [operation];
  }
}

/** Throws `InputError`, whose files are named from `root`, unless the file is such a document. */
export async function readOpenApi(root: string, file: string): Promise<OpenApiDocument> {
  const files = new DocumentFiles(root, file);
  const document = await files.bundle((top) => checkVersion(files, top));
  const schemas = new SchemaReader(document, files.locate());
  const reader = new OperationReader(document, schemas);
  const operations = Object.entries(asObject(entry(document, 'paths')))
    .filter(([path]) => path.startsWith('/'))
    .flatMap(([path, item]) => VERBS.flatMap((verb) => reader.read(path, follow(document, item), verb)));
  return {
    title: textAt(entry(document, 'info'), 'title') ?? '',
    version: written(entry(entry(document, 'info'), 'version')),
    server: serverOf(document),
    securitySchemes: securitySchemesOf(document),
    mentionsSignIn: files.matches(/authorization: bearer\b|[ ']401'?:|"401":/im),
    operations,
    schemas: schemas.finish(),
    locate: (path) => files.locate(`"${path}"`, `'${path}'`, `${path}:`),
  };
}
