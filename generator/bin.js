#!/usr/bin/env -S node --
// Without the `--`, Node takes `emulate --env-file` for a flag of its own.
import '../dist/generator/commands/main.js';
