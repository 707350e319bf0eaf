// Reads Swagger 2.0, OpenAPI 3.0 and OpenAPI 3.1 documents.
export { readOpenApi } from './document.js';
export type * from './types.js';
