import { existsSync } from 'node:fs';
import { join } from 'node:path';
import handlebars from 'handlebars';
import { remembered } from '../compiler/collections.js';
import { diagnostic, InputError, startOf } from '../compiler/diagnostics/diagnostic.js';
import { PACKAGE_ROOT } from '../installation.js';
import { filesBelow, isLeftover } from '../compiler/load/layout.js';
import { readText } from '../compiler/load/text.js';
import type { Templates } from '../targets/kit/target.js';

const OPTIONS = { noEscape: true, strict: true } as const;

function templateError(file: string, cause: unknown): InputError {
  if (cause instanceof InputError) return cause;
  const { message, lineNumber, column } = cause as Error & { lineNumber?: number; column?: number };
  const line = lineNumber ?? Number(/on line (\d+)/.exec(message)?.[1] ?? 1);
  const reason =
    message
      .split('\n')
      .at(-1)
      ?.replace(/ in \[object Object\]| - \d+:\d+$/g, '') ?? '';
  return new InputError([
    diagnostic('template-error', { ...startOf(file), line, column: (column ?? 0) + 1 }, { reason }),
  ]);
}

export function openTemplates(root: string, target: string): Templates {
  const pathOf = (name: string) => `templates/${target}/${name}`;
  const read = (name: string) => {
    const isReplaced = name.endsWith('.hbs') && existsSync(join(root, pathOf(name)));
    const { text, problem } = readText(isReplaced ? root : PACKAGE_ROOT, pathOf(name));
    if (problem) throw new InputError([problem]);
    return text;
  };
  const listIn = (base: string, folder: string) =>
    filesBelow(join(base, pathOf(folder)), base).map((name) => `${folder}/${name}`);
  const compile = remembered((name: string): handlebars.TemplateDelegate => {
    const template = handlebars.compile(read(name), OPTIONS);
    return (view, options) => {
      try {
        return template(view, options);
      } catch (cause) {
        throw templateError(pathOf(name), cause);
      }
    };
  });
  // A root's templates may have partials of their own.
  const added = listIn(root, 'partials').filter((name) => name.endsWith('.hbs') && !isLeftover(name));
  const partials = Object.fromEntries(
    [...listIn(PACKAGE_ROOT, 'partials'), ...added].map((name) => [
      name.replace(/^partials\/|\..*$/g, ''),
      compile(name),
    ]),
  );
  return {
    read,
    list: (folder) => listIn(PACKAGE_ROOT, folder),
    render: (name, view) => compile(name)(view, { partials }),
  };
}
