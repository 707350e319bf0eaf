import type { OutputFile } from './target.js';

/** Formats Go as gofmt does. A syntax error throws with its line and column. */
export async function formatGo(source: string): Promise<string> {
  const { format } = await import('@wasm-fmt/gofmt');
  return format(source);
}

/** The options are fixed, so that no `.prettierrc` near the output changes it. */
export async function formatTypeScript(source: string): Promise<string> {
  const [{ format }, parser, printer] = await Promise.all([
    import('prettier/standalone'),
    import('prettier/plugins/babel'),
    import('prettier/plugins/estree'),
  ]);
  return format(source, {
    parser: 'babel-ts',
    plugins: [parser, printer.default],
    singleQuote: true,
    printWidth: 120,
  });
}

export async function formatFile({ text, format }: OutputFile): Promise<string> {
  if (!format) return text;
  return format === 'go' ? formatGo(text) : formatTypeScript(text);
}
