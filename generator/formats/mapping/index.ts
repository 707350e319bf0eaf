// One resource in two shapes, as `products/<product>/mapping.yaml` describes them.
export { destinationOf, isReserved, mapBackward, mapForward, parseAliases, withoutOutputs } from './apply.js';
export { convertForward, MappingError, type Aliases } from './conversions.js';
export { loadMappings, type ResourceMapping } from './load.js';
export { parsePath, type Step } from './paths.js';
export { mappingSchema, type ConversionName, type Rule } from './schema.js';
