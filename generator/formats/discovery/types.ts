// The parts of Google's Discovery format that modsmith reads, under Google's own names.
import type { Schema } from '../schema.js';

export interface DiscoveryParameter extends Schema {
  location?: string;
  repeated?: boolean;
}

export interface DiscoveryMethod {
  id?: string;
  httpMethod: string;
  /** Relative to `servicePath`. `{+x}` may hold slashes. */
  path: string;
  flatPath?: string;
  description?: string;
  deprecated?: boolean;
  parameters?: Record<string, DiscoveryParameter>;
  parameterOrder?: string[];
  request?: Schema;
  response?: Schema;
  scopes?: string[];
}

export interface DiscoveryResource {
  methods?: Record<string, DiscoveryMethod>;
  resources?: Record<string, DiscoveryResource>;
}

export interface DiscoveryDocument extends DiscoveryResource {
  name: string;
  version: string;
  rootUrl: string;
  servicePath?: string;
  revision?: string;
  title?: string;
  canonicalName?: string;
  description?: string;
  auth?: { oauth2?: { scopes?: Record<string, unknown> } };
  /** The parameters that every method takes. */
  parameters?: Record<string, DiscoveryParameter>;
  schemas?: Record<string, Schema>;
}
