// Evaluates the expressions of type providers: JSONPath, in the Java dialect whose filters also test an object, and functions.
import { asObject, deepEqual, entry, textOf, type Maybe, type Value } from '../../../core/index.js';

export interface Scope {
  /** What `$` stands for. */
  root: Value;
  token: string;
}

type Evaluate = (scope: Scope, current?: Value) => Maybe;
type Step = (value: Value, scope: Scope) => Value[];

const FUNCTIONS = new Map<string, (values: Maybe[], scope: Scope) => Maybe>([
  ['concat', (values) => (values.includes(undefined) ? undefined : values.map(textOf).join(''))],
  ['ifNull', ([value, fallback]) => value ?? fallback],
  ['joinKeys', ([value]) => Object.keys(asObject(value)).join(',')],
  ['googleOauth2AccessToken', (_values, scope) => scope.token],
]);

const TOKEN = /\s*("(?:[^"\\]|\\.)*"|'[^']*'|\w+|==|!=|&&|\|\||\S)/gy;

export const isTrue = (value: Maybe): boolean => value !== undefined && value !== null && value !== false;

class Parser {
  private readonly tokens: string[];

  constructor(private readonly source: string) {
    this.tokens = [...source.matchAll(TOKEN)].map((match) => match[1] ?? '');
  }

  whole(): Evaluate {
    const expression = this.term();
    return this.tokens.length > 0 ? this.fail() : expression;
  }

  private fail(): never {
    throw new Error(`Unexpected ${this.tokens[0] ?? 'end'} in the expression ${this.source.trim()}`);
  }

  private take(token: string): boolean {
    return this.tokens[0] === token && this.tokens.shift() !== undefined;
  }

  private expect(...tokens: string[]): void {
    for (const token of tokens) if (!this.take(token)) this.fail();
  }

  private literal(): Value {
    const [token = ''] = this.tokens;
    if (!/^(["'].|\d+$|true$|false$)/s.test(token)) this.fail();
    this.tokens.shift();
    return token.startsWith("'") ? token.slice(1, -1) : (JSON.parse(token) as Value);
  }

  private term(): Evaluate {
    if (this.tokens[0] === '$' && this.tokens[1] === '.' && this.tokens[3] === '(') this.expect('$', '.');
    if (this.tokens[1] === '(') return this.call();
    if (this.take('$')) return this.path(({ root }) => root);
    if (this.take('@')) return this.path((_scope, current) => current);
    const value = this.literal();
    return () => value;
  }

  private call(): Evaluate {
    const apply = FUNCTIONS.get(this.tokens[0] ?? '') ?? this.fail();
    this.tokens.splice(0, 2);
    const parameters: Evaluate[] = [];
    while (!this.take(')')) {
      if (parameters.length > 0) this.expect(',');
      parameters.push(this.term());
    }
    return (scope, current) =>
      apply(
        parameters.map((parameter) => parameter(scope, current)),
        scope,
      );
  }

  /** A path gives its first match. */
  private path(start: Evaluate): Evaluate {
    const steps: Step[] = [];
    for (let step = this.step(); step; step = this.step()) steps.push(step);
    return (scope, current) =>
      steps.reduce<Value[]>(
        (values, step) => values.flatMap((value) => step(value, scope)),
        [start(scope, current) ?? null],
      )[0] ?? undefined;
  }

  private step(): Step | undefined {
    if (this.take('.'))
      return member(/^\w+$/.test(this.tokens[0] ?? '') ? (this.tokens.shift() ?? '') : this.fail());
    if (!this.take('[')) return undefined;
    if (!this.take('?')) {
      const key = this.literal();
      this.expect(']');
      return member(key);
    }
    this.expect('(');
    const test = this.either();
    this.expect(')', ']');
    return (value, scope) =>
      (Array.isArray(value) ? value : [value]).filter((item) => isTrue(test(scope, item)));
  }

  private either(): Evaluate {
    const left = this.both();
    const right = this.take('||') && this.either();
    return right ? (...place) => isTrue(left(...place)) || isTrue(right(...place)) : left;
  }

  private both(): Evaluate {
    const left = this.comparison();
    const right = this.take('&&') && this.both();
    return right ? (...place) => isTrue(left(...place)) && isTrue(right(...place)) : left;
  }

  private comparison(): Evaluate {
    const left = this.term();
    const wantsEqual = this.take('==');
    if (!wantsEqual && !this.take('!=')) return left;
    const right = this.term();
    return (...place) =>
      (left(...place) !== undefined && deepEqual(left(...place), right(...place))) === wantsEqual;
  }
}

function member(key: Value): Step {
  return (value) => {
    const found = Array.isArray(value) && typeof key === 'number' ? value[key] : entry(value, textOf(key));
    return found === undefined ? [] : [found];
  };
}

/** Undefined if the expression finds nothing. */
export const evaluate = (expression: string, scope: Scope): Maybe => new Parser(expression).whole()(scope);
