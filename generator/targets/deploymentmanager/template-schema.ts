// The `.schema` file beside a resource's template.
import type { Resource } from '../../compiler/model/types.js';
import { header } from '../kit/header.js';
import { controlName, outputFields, propertyName, providerName } from './names.js';
import type { PythonStep } from './python-step.js';
import { DRAFT_04, propertiesSchema, SCHEMA_TYPES, type JsonSchema } from './schema.js';
import { builtInType, hostField } from './settings.js';
import type { Placement } from './routes.js';
import { toYaml } from './text.js';

const TEXTS = { type: 'array', items: { type: 'string' } };

function closed(properties: Record<string, JsonSchema>, required?: string[]): JsonSchema {
  return { type: 'object', required, additionalProperties: false, properties };
}

const BINDING = closed({ role: { type: 'string' }, members: TEXTS, condition: { type: 'object' } }, [
  'role',
  'members',
]);
const POLICY = closed({ version: { type: 'integer' }, bindings: { type: 'array', items: BINDING } }, [
  'bindings',
]);

function typeProviderSchema({ product, resource, google }: Placement): JsonSchema {
  const own = providerName(product, 'generated') + (hostField(product, resource) ? '-REGION' : '');
  const ofGoogle = google ? `, or to ${providerName(product, 'google')} with Google's descriptor` : '';
  const descriptor = {
    type: 'string',
    description: "The descriptor that it reads. Google's needs no hosting, but may not allow updates.",
    enum: ['generated', 'google'],
    default: 'generated',
  };
  return {
    description: 'The type provider that manages the resource.',
    ...closed({
      name: { type: 'string', description: `Its name. Defaults to ${own}${ofGoogle}.` },
      existing: {
        type: 'boolean',
        description: 'It belongs to another deployment, so it is not waited for.',
      },
      ...(google && { descriptor }),
    }),
  };
}

function controlSchemas(placement: Placement): Record<string, JsonSchema> {
  const { product, resource } = placement;
  return {
    [controlName(resource, 'dependsOn')]: {
      description: 'Resources of this deployment to create first.',
      ...TEXTS,
    },
    ...(resource.iam && {
      [controlName(resource, 'accessControl')]: {
        description: "Replaces the resource's whole IAM policy.",
        ...closed({ gcpIamPolicy: POLICY }, ['gcpIamPolicy']),
      },
    }),
    ...(!builtInType(product) && { [controlName(resource, 'typeProvider')]: typeProviderSchema(placement) }),
  };
}

function describe(resource: Resource): string {
  const calls = resource.fields.filter((field) => field.toggle && !field.hidden).map(propertyName);
  const gaps = resource.incomplete.map(({ kind, field }) => (field ? `${kind} of ${field}` : kind));
  const notes = [
    resource.description,
    resource.deprecation && `Deprecated: ${resource.deprecation}`,
    calls.length > 0 && `Deployment Manager cannot set ${calls.join(', ')}.`,
    !resource.update && 'Deployment Manager cannot update it.',
    gaps.length > 0 && `The definition is incomplete. It lacks: ${gaps.join(', ')}.`,
  ];
  return notes.filter(Boolean).join('\n');
}

export function renderTemplateSchema(placement: Placement, version: string, step?: PythonStep): string {
  const { product, resource } = placement;
  const { properties, ...rest } = propertiesSchema(resource);
  const outputs = outputFields(resource).map((field): [string, JsonSchema] => [
    propertyName(field),
    { type: SCHEMA_TYPES[field.kind], description: field.description },
  ]);
  const schema = {
    $schema: DRAFT_04,
    info: {
      title: `${product.displayName} ${resource.rename ?? resource.name}`,
      version,
      description: describe(resource),
    },
    imports: step?.imports,
    ...rest,
    properties: { ...(properties as JsonSchema), ...controlSchemas(placement) },
    outputs: outputs.length > 0 ? Object.fromEntries(outputs) : undefined,
  };
  return header('#', product.file) + toYaml(schema);
}
