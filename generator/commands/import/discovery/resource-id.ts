// Works out how a create request gives the resource its id.
import { methodUrl, type DiscoveryDocument } from '../../../formats/discovery/index.js';
import { propertiesOf, type Schema } from '../../../formats/schema.js';
import { camelCase, snakeCase, words } from '../../../compiler/model/names.js';
import type { FieldDefinition } from '../../../compiler/keys/field.js';
import { comment } from '../../../formats/yaml/write.js';
import { guess } from '../guess.js';
import { Unsupported } from '../draft/unsupported.js';
import { bodyKeyOf, type Methods } from './methods.js';
import { isDeprecated, states, suggests } from '../draft/prose.js';
import { queryParameters } from './routes.js';
import { outline } from '../draft/urls.js';

export interface ResourceId {
  field: FieldDefinition & { name: string };
  /** The API path of the property that the field stands for. Without one, it is a parameter. */
  property?: string;
  /** The create method's query parameter that takes it. */
  parameter?: string;
  /** The document has that parameter in the request's body, beside the resource. */
  isBesideResource?: boolean;
  /** The output that URLs hold in its place, which the server makes from it. */
  address?: string;
}

const NOT_AN_ID = /^(request|project|clientOperation|location|customer)Id$/;
const SERVER_CHOOSES =
  /\b(?:assigned|generated|populated|set) (?:automatically )?by (?!the (?:user|client|caller))|\b(?:server|system|auto(?:matically)?)[- ](?:assigned|generated|defined)|\bignored (?:when|on|during|in|for) creat/i;
const CALLER_CHOOSES =
  /\b(?:caller|user|client)[- ](?:specified|defined|assigned|provided)|provided by the client/i;
const NAMES_THE_NEW = /\b(?:id|identifier) (?:to use|value) for\b|\bunique identifier\b/i;

/** A create method may also take the ids of other things, such as a parent or an owner. */
function idAmong(parameters: [string, Schema][], noun: string): string | undefined {
  const candidates = parameters.filter(
    ([name, { type }]) => type === 'string' && /(Id|_id|^id|^name)$/.test(name) && !NOT_AN_ID.test(name),
  );
  const stem = (name: string) => words(name).join('').replace(/id$/, '');
  const isLikely = ([name, schema]: (typeof candidates)[number]) =>
    !isDeprecated(schema) &&
    (/^(id|name)$/.test(name) ||
      words(noun).includes(words(name).at(-2) ?? '') ||
      NAMES_THE_NEW.test(schema.description ?? ''));
  const namesake = candidates.find(([name]) => stem(name) !== '' && noun.toLowerCase().endsWith(stem(name)));
  return (namesake ?? candidates.find(isLikely))?.[0];
}

const idField = (name: string, noun: string): ResourceId['field'] => ({
  name,
  type: 'String',
  description: `The id of the ${snakeCase(noun).replaceAll('_', ' ')}, unique within its parent.`,
  required: true,
  immutable: true,
});

/** The property that holds the id, at the top or one level down, as in `metadata.name`. */
function idProperty(
  document: DiscoveryDocument,
  top: Record<string, Schema>,
  names: string[],
): [string, Schema] {
  const nested = Object.entries(top)
    .filter(([key]) => /^metadata$|Reference$/.test(key))
    .map(([key, schema]) => [`${key}.`, propertiesOf(document, schema)] as const);
  for (const group of [names, ['id']]) {
    for (const [prefix, properties] of [['', top] as const, ...nested]) {
      const name = group.find((candidate) => Object.hasOwn(properties, candidate));
      const schema = name === undefined ? undefined : properties[name];
      if (schema?.type === 'string') return [prefix + name, schema];
    }
  }
  throw new Unsupported('neither its create method nor its fields say how a resource gets its id');
}

function idInBody(document: DiscoveryDocument, methods: Methods, noun: string): ResourceId {
  const { get, create } = methods;
  const properties = propertiesOf(document, get.response);
  const lastVariable = /\{\+?(\w+)\}$/.exec(get.path)?.[1] ?? '';
  const isNamedByPath = get.path.includes('{+');
  const byVariable = /Id$/.test(lastVariable) || !properties.name ? [lastVariable, `${noun}Id`] : [];
  const preferred = isNamedByPath || !/Id$/.test(lastVariable) || !properties.id ? ['name'] : ['id'];
  const [property, schema] = idProperty(document, properties, [...byVariable, ...preferred]);
  const key = property.split('.').at(-1) ?? '';
  // Terraform and Pulumi keep `id` for themselves.
  const field = idField(key === 'id' ? `${noun}Id` : camelCase(key), noun);
  if (field.name !== property) field.api_name = property;
  const isInUrl = outline(methodUrl(document, create)) === outline(methodUrl(document, get));
  const description = schema.description ?? '';
  const isChosen = isInUrl || states(schema, 'required') || CALLER_CHOOSES.test(description);
  const hint = isChosen ? undefined : (suggests(schema, 'output') ?? SERVER_CHOOSES.exec(description)?.[0]);
  const isNumber = schema.format?.endsWith('int64');
  if (!isInUrl && (states(schema, 'output') || hint || isNumber)) {
    Object.assign(field, { required: undefined, immutable: undefined });
    field.description = 'The name that the server gives the resource.';
    if (states(schema, 'output')) field.output = true;
    else
      guess(
        field,
        'output',
        true,
        hint ? `the description says "${hint}".` : 'servers choose ids that are numbers.',
      );
  } else if (/URL[- ]encod/i.test(description)) {
    guess(field, 'allow_slashes', true, 'the description says that the id is escaped in URLs.');
  } else if (isNamedByPath && property === 'name' && !properties.resourceName) {
    guess(
      field,
      'name_format',
      'full',
      'the create method has no id parameter, so the body holds the whole path.',
    );
  } else {
    comment(field, 'Guess: the create method has no id parameter, so the body holds the id.');
  }
  return { field, property };
}

/** The read may say that a name ends in an address, as in `accounts/{EMAIL_ADDRESS}`, and so not in the chosen id. */
function addressOf(document: DiscoveryDocument, { get }: Methods): string | undefined {
  const described = Object.values(get.parameters ?? {}).filter(({ location }) => location === 'path');
  const endsInAddress = described.some(({ description = '' }) =>
    /\/\{\w*email\w*\}(?!\/)/i.test(description),
  );
  const { email } = propertiesOf(document, get.response);
  return endsInAddress && email && states(email, 'output') ? 'email' : undefined;
}

/** `noun` is the resource's name in camelCase. */
export function resourceIdOf(document: DiscoveryDocument, methods: Methods, noun: string): ResourceId {
  const { create, schemaName } = methods;
  const inQuery = idAmong(queryParameters(create), noun);
  const wrapper = bodyKeyOf(document, create, schemaName) ? propertiesOf(document, create.request) : {};
  const parameter = inQuery ?? idAmong(Object.entries(wrapper), noun);
  if (parameter === undefined) return idInBody(document, methods, noun);
  const name = parameter === 'id' ? `${noun}Id` : camelCase(parameter);
  const [field, address] = [idField(name, noun), inQuery ? undefined : addressOf(document, methods)];
  if (address) {
    guess(field, 'read_name', address, 'URLs hold the address, which the server makes from this id.');
    field.flatten = 'self.split("@")[0]';
  }
  return { field, parameter, isBesideResource: inQuery === undefined, address };
}
