// A lint rule that holds the order of the generator's folders. It resolves paths, and reads `import()` too.
import { dirname, join, relative, sep } from 'node:path';

const ROOT = join(import.meta.dirname, '..');

/** A part may import itself and the parts below it. `*` stands for several parts, which cannot import each other. */
const PARTS = [
  'generator/index.ts',
  'generator/commands/main.ts',
  'generator/commands/*/',
  'generator/commands/',
  'generator/live/',
  'generator/emulator/',
  'generator/build/',
  'generator/targets/registry.ts',
  'generator/targets/names.ts',
  'generator/targets/*/',
  'generator/targets/kit/',
  'generator/formats/',
  'generator/compiler/',
  'generator/installation.ts',
  'templates/*/',
  'generator/core/',
];

const patternOf = (part) => new RegExp(`^${part.replace('*', '(?!kit/)[^/]+')}`);

function partOf(file) {
  const path = relative(ROOT, file).replaceAll(sep, '/').replace(/\.js$/, '.ts');
  const rank = PARTS.findIndex((part) => patternOf(part).test(path));
  return { rank, name: rank < 0 ? path : patternOf(PARTS[rank]).exec(path)[0] };
}

function isAllowed(from, to) {
  // These two ask what has changed since a release.
  if (to.name === 'generator/commands/diff/' && /commands\/(package|verify)\/$/.test(from.name)) return true;
  // A runtime is read only by its own target.
  if (to.name.startsWith('templates/') && to.name !== from.name)
    return from.name === to.name.replace('templates/', 'generator/targets/');
  // A new folder must be given its place in the list.
  return from.rank >= 0 && (from.name === to.name || from.rank < to.rank);
}

export const importDirection = {
  meta: { messages: { upward: '{{from}} may not import {{to}}. See docs/reference/architecture.md.' } },
  create(context) {
    const from = partOf(context.filename);
    const check = ({ source }) => {
      const path = source?.value ?? source?.quasis?.[0].value.cooked;
      if (!path?.startsWith('.')) return;
      const to = partOf(join(dirname(context.filename), path));
      if (!isAllowed(from, to))
        context.report({ node: source, messageId: 'upward', data: { from: from.name, to: to.name } });
    };
    return {
      'ImportDeclaration, ImportExpression, TSImportType, ExportNamedDeclaration, ExportAllDeclaration':
        check,
    };
  },
};
