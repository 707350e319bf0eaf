// What modsmith reads of an OpenAPI document, in one form for Swagger 2.0 and OpenAPI 3.
import type { Location } from '../../compiler/diagnostics/diagnostic.js';
import type { Schema } from '../schema.js';

export type Verb = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

export interface Parameter {
  name: string;
  /** `path`, `query`, `header` or `cookie`. */
  in: string;
  /** It has the parameter's description, and says whether it is required. */
  schema: Schema;
}

export interface Operation {
  verb: Verb;
  /** As the document writes it, such as `/teams/{id}`. */
  path: string;
  deprecated: boolean;
  /** Its own or its path's, which take the place of the document's. */
  servers: string[];
  parameters: Parameter[];
  /** The media types in which it takes a body. */
  bodyTypes: string[];
  /** Present if one of those is JSON. */
  body?: Schema;
  /** The statuses that mean success. */
  statuses: number[];
  /** The JSON of the first success that has any. */
  reply?: Schema;
  /** In lower case. */
  replyHeaders: string[];
}

export interface SecurityScheme {
  /** `apiKey`, `oauth2`, `openIdConnect`, `mutualTLS`, or HTTP's scheme in lower case, such as `basic`. */
  type: string;
  description: string;
  /** Where an API key goes. */
  in?: string;
  name?: string;
  /** Present if OAuth's client credentials are offered. */
  tokenUrl?: string;
}

export interface OpenApiDocument {
  title: string;
  version: string;
  /** The first server, with its variables' defaults. It may be only a path, or empty. */
  server: string;
  /** Those that the whole API asks for come first. */
  securitySchemes: SecurityScheme[];
  /** It speaks of a bearer token or of the status 401, whether or not it has a scheme. */
  mentionsSignIn: boolean;
  operations: Operation[];
  /** Every object that has properties, so that two uses of one can be told by their `$ref`. */
  schemas: Record<string, Schema>;
  /** Where a path is written. */
  locate(path: string): Location;
}
