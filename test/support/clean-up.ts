// Runs before each test file. Unit tests share their modules, so a hook in one of those would serve one file only.
import { afterAll } from 'vitest';
import { removeScratchRoots } from './root.js';

afterAll(removeScratchRoots);
