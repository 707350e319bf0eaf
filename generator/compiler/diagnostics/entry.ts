// The form of a catalogue of diagnostics, and the types that hold each caller to it.

/** `<name>` stands for a value. A second text is advice that fits better than the entry's remedy. */
type Message = string | readonly [text: string, advice: string];

export interface Entry {
  /** Defaults to an error. */
  severity?: 'warning';
  message: Message;
  /** Other wordings, each raised as `code/variant` and printed under the same code. */
  variants?: Record<string, Message>;
  cause: string;
  /**
   * What to add to a valid product `shop`, whose resource `Widget` has the fields `name` and `colour`, to get the
   * diagnostic. A key is `field`, `resource` or `product` for YAML to add there, a path for a whole file, or `run` for a shell
   * line to use in place of `modsmith validate`. A test runs each.
   */
  example: Record<string, string>;
  remedy: string;
}

/** By code. Write one `as const satisfies Catalogue`, which keeps the text of its messages for the types below. */
export type Catalogue = Record<string, Entry>;

export type NameIn<C extends Catalogue> = {
  [Code in keyof C & string]:
    Code | (C[Code] extends { variants: infer V } ? `${Code}/${keyof V & string}` : never);
}[keyof C & string];

type MessageOf<C extends Catalogue, Name> = Name extends `${infer Code}/${infer Variant}`
  ? NonNullable<C[Code]['variants']>[Variant]
  : C[Name & string]['message'];

type Placeholder<M> = M extends readonly string[]
  ? Placeholder<M[number]>
  : M extends `${string}<${infer Name}>${infer Rest}`
    ? Name | Placeholder<Rest>
    : never;

type ValuesFor<Names extends string> = [Names] extends [never]
  ? [values?: { suggestion?: string }]
  : [values: Record<Names, string | number> & { suggestion?: string }];

/** A value for each placeholder of the message, and perhaps a suggestion to print in place of the remedy. */
export type Values<C extends Catalogue, Name> = ValuesFor<Placeholder<MessageOf<C, Name>>>;
