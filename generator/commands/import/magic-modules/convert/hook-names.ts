export interface Hook {
  /** Without its folder, extensions or Go package. Functions start in upper case, whatever their age. */
  name: string;
  /** The text between a call's brackets. */
  argument: string;
  /** How reports name it. */
  label: string;
}

/** Reads the name of a template file or a Go expression, which is all that an import knows of a hook. */
export function parseHook(written: string): Hook {
  const text = written.trim();
  const file = /^(?:[\w.~-]*\/)*([\w-]+)(?:\.go)?\.(?:erb|tmpl)$|^([a-z]+(?:_[a-z]+)+)$/.exec(text);
  const stem = file?.[1] ?? file?.[2];
  if (stem) return { name: stem, argument: '', label: stem };
  const [, name, argument = ''] = /^(?:\w+\.)?(\w+)(?:\((.*)\))?$/s.exec(text) ?? [];
  if (!name) return { name: '', argument: text, label: 'inline Go' };
  return { name: name.charAt(0).toUpperCase() + name.slice(1), argument: argument.trim(), label: text };
}

export function numbersIn({ argument }: Hook, expected: number): number[] | undefined {
  const parts = argument.split(',').map((part) => part.trim());
  const areNumbers = parts.length === expected && parts.every((part) => /^-?\d{1,15}(\.\d+)?$/.test(part));
  return areNumbers ? parts.map(Number) : undefined;
}

/** A Go string literal that needs no unescaping. */
export function textIn({ argument }: Hook): string | undefined {
  const [, raw, quoted] = /^(?:`([^`]*)`|"([^"\\]*)")$/.exec(argument) ?? [];
  return raw ?? quoted;
}
