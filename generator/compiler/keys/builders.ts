import { Type, type TProperties, type TSchema } from '@sinclair/typebox';

// Short forms that make a description compulsory on every key.

export const text = (description: string) => Type.String({ description });
export const identifier = (description: string) =>
  Type.String({ description, pattern: '^[A-Za-z_][A-Za-z0-9_]*$' });
export const optionalText = (description: string) => Type.Optional(text(description));
export const matching = (pattern: string, description: string) =>
  Type.Optional(Type.String({ description, pattern }));
export const flag = (description: string) => Type.Optional(Type.Boolean({ description }));
export const count = (description: string) => Type.Optional(Type.Integer({ description, minimum: 0 }));
export const amount = (description: string) => Type.Optional(Type.Number({ description }));
export const anyValue = (description: string) => Type.Optional(Type.Unknown({ description }));
export const texts = (description: string) => Type.Array(Type.String(), { description });
export const optionalTexts = (description: string) => Type.Optional(texts(description));

export const choice = <const T extends string>(values: readonly T[], description: string) =>
  Type.Unsafe<T>({ type: 'string', enum: values, description });
export const optionalChoice = <const T extends string>(values: readonly T[], description: string) =>
  Type.Optional(choice(values, description));

export const record = <P extends TProperties>(description: string, properties: P) =>
  Type.Object(properties, { description, additionalProperties: false });
export const optionalRecord = <P extends TProperties>(description: string, properties: P) =>
  Type.Optional(record(description, properties));

export const optionalList = <S extends TSchema>(description: string, item: S) =>
  Type.Optional(Type.Array(item, { description }));

export const mapOf = <S extends TSchema>(description: string, value: S) =>
  Type.Unsafe<Record<string, S['static']>>({ type: 'object', additionalProperties: value, description });
export const optionalMap = <S extends TSchema>(description: string, value: S) =>
  Type.Optional(mapOf(description, value));

export const API_VERSIONS = ['ga', 'beta'] as const;
export type ApiVersion = (typeof API_VERSIONS)[number];

export const verb = (description: string) =>
  optionalChoice(['GET', 'POST', 'PUT', 'PATCH', 'DELETE'], description);

/** The name of a record or a choice: in the runtimes' types, and for migrations. */
export const named = <S extends TSchema>(title: string, schema: S): S => ({ ...schema, title });
