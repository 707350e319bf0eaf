import { describe } from 'vitest';
import { testInstalled } from './installed-suite.js';

describe('installed from npm pack', () => testInstalled('npm pack'));
