import { describe } from 'vitest';
import { testInstalled } from '../../e2e/pipeline/installed-suite.js';

describe('installed from a git URL', () => testInstalled('a git URL'));
