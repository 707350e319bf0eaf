package core

// Retries is empty only here: the generator writes this file from generator/core/retry-table.ts.
var Retries RetryTable
