export type { MigrateOptions, Migration } from './migration.js';
export { migrateProvider } from './provider/index.js';
export { migrateTerraform } from './terraform/index.js';
