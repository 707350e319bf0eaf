// The parts of Google's Discovery format that modsmith reads, under Google's own names.

export interface DiscoverySchema {
  id?: string;
  $ref?: string;
  type?: string;
  format?: string;
  description?: string;
  properties?: Record<string, DiscoverySchema>;
  additionalProperties?: DiscoverySchema;
  items?: DiscoverySchema;
  enum?: string[];
  readOnly?: boolean;
  deprecated?: boolean;
  /** `required` lists the ids of the methods that need the value. */
  annotations?: { required?: string[] };
}

export interface DiscoveryParameter extends DiscoverySchema {
  location?: string;
  required?: boolean;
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
  request?: DiscoverySchema;
  response?: DiscoverySchema;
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
  schemas?: Record<string, DiscoverySchema>;
}
