// The locals and the precondition that a resource needs where its maps are known only when Terraform plans.
import { literalText } from '../../../formats/hcl/draft.js';
import { blocksNamed } from '../../../formats/hcl/syntax.js';
import { forEachItem, type Repetition } from './repetition.js';
import { asArgument, termOf, termText, type Scope, type Term } from './scope.js';

export const localNamesIn = ({ files }: Scope): Set<string> =>
  new Set(
    files
      .flatMap((file) => blocksNamed(file, 'locals'))
      .flatMap(({ items }) => items.map(({ name }) => name)),
  );

const LINE_WIDTH = 90;

/** A list of texts, on as few lines as are comfortable to read. */
export function listText(items: string[]): string {
  const lines = [''];
  for (const text of items.map((item) => `${literalText(item)},`)) {
    const last = lines.pop() ?? '';
    lines.push(
      ...(last && last.length + text.length > LINE_WIDTH ? [last, text] : [`${last} ${text}`.trim()]),
    );
  }
  return lines.length > 1 ? `[\n${lines.join('\n')}\n]` : literalText(items);
}

export class Companions {
  private readonly locals = new Map<string, { name: string; lines: string }>();
  /** Lists of names, by the test that a name in them is not supported. */
  private readonly checks = new Map<string, string[]>();

  /** `taken` has the names of the module's locals, and gains the new ones. */
  constructor(
    private readonly resourceName: string,
    private readonly instances: Repetition | undefined,
    private readonly scope: Scope,
    private readonly taken: Set<string>,
  ) {}

  /** Gives the reference to it. */
  local(suffix: string, text: string, comment?: string): string {
    const stem = `${this.resourceName}_${suffix}`;
    let name = this.locals.get(text)?.name;
    if (name === undefined) {
      name = stem;
      for (let number = 2; this.taken.has(name); number++) name = `${stem}_${number}`;
      this.taken.add(name);
      this.locals.set(text, {
        name,
        lines: `${comment ? `# ${comment}\n` : ''}${name} = ${asArgument(text, this.scope)}`,
      });
    }
    return `local.${name}`;
  }

  /** A short way to write a value that is needed many times. The local is evaluated only for instances that exist. */
  shorten(suffix: string, term: Term, repetitions: Repetition[]): Term {
    if (term.expression.kind === 'traversal' || repetitions.some(({ isSingle }) => !isSingle)) return term;
    const { instances, scope } = this;
    const text = repetitions.reduceRight(
      (inner, outer) => `one(${forEachItem(outer, inner, scope)})`,
      termText(term),
    );
    if (!instances) return termOf(this.local(suffix, text), scope);
    const isCounted = instances.name === 'count';
    const local = this.local(suffix, forEachItem(instances, text, scope, !isCounted));
    return termOf(`${local}[${isCounted ? 'count.index' : 'each.key'}]`, scope);
  }

  /** Makes the plan fail for each `key` in the list `names` that passes the test. */
  refuse(names: string, repetitions: Repetition[], test = ''): void {
    const all = [...(this.instances ? [this.instances] : []), ...repetitions];
    const list = all.reduceRight((inner, outer) => forEachItem(outer, inner, this.scope), names);
    this.checks.set(test, [...(this.checks.get(test) ?? []), list]);
  }

  /** The arguments of the precondition, if one is needed. Call it once, and before `localsBlock`. */
  precondition(typeName: string): string[] {
    if (this.checks.size === 0) return [];
    const flat = (lists: string[]) =>
      lists.length > 1 ? `flatten([\n${lists.join(',\n')},\n])` : `flatten(${lists.join()})`;
    const lists = [...this.checks].flatMap(([test, names]) =>
      test ? `[\nfor key in ${flat(names)} : key\nif ${test}\n]` : names,
    );
    const [only = ''] = lists;
    const text = lists.length === 1 && !this.checks.has('') ? only : flat(lists);
    const local = this.local(
      'unsupported',
      text,
      `What is set, although ${typeName} has no argument for it.`,
    );
    return [
      `condition = length(${local}) == 0`,
      `error_message = "${typeName} has no argument for \${join(", ", distinct(${local}))}."`,
    ];
  }

  localsBlock(): string | undefined {
    const lines = [...this.locals.values()].map((local) => local.lines);
    return lines.length > 0 ? `locals {\n${lines.join('\n\n')}\n}` : undefined;
  }
}
