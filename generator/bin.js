#!/usr/bin/env node
import '../dist/generator/commands/main.js';
