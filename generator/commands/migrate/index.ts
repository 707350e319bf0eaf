export type { Migration, MigrationOptions } from './migration.js';
export { migrateProvider } from './provider/index.js';
export { migrateTerraform, type MigrateOptions } from './terraform/index.js';
